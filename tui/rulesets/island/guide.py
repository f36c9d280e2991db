"""How to play the island game, for the help."""

GUIDE = (
    (
        "The aim",
        "Gather chips, sell them for Bells (b), and spend those on Decorations. The most Miles"
        " wins, and nobody goes bankrupt.",
    ),
    (
        "Islands",
        "The first to land on an island discovers it and takes a chip. A later visitor takes one,"
        " and so does its discoverer; on your own island you take two. Chips are worth more the"
        " further round the board they lie, and only you see the values of yours. ×9 on an"
        " island counts the chips left there, and it has its discoverer's colour and name. Before"
        " you roll, +2♣ is what you would take there.",
    ),
    (
        "Selling",
        "The Cranny die names the kind that you may sell after you move: ♣ fruit, ≈ fish, ✱ bug or"
        " ◉ fossil. On a wild you choose the kind.",
    ),
    (
        "GO",
        "GO pays nothing, but reaching or passing it opens the shop. The first time, you also"
        " choose a Skill for the rest of the game.",
    ),
    (
        "Other squares",
        "Dodo Airlines flies you to any square before the next one. Miles gives a card to redeem"
        " at any time: a task takes chips, a bonus takes Bells, and a penalty costs Miles unless"
        " you pay it. Jail is left by bail, a six, or the third try.",
    ),
    (
        "Trading",
        "Offer chips and Bells at any time. Chips are named by island, and each side hands over"
        " its cheapest from there.",
    ),
    (
        "The end",
        "✿ beside a name counts their Decorations."
        " A seventh starts the last lap: the others stop on GO and shop once more. Then"
        " everyone may settle their Miles cards. Ties go to Bells, then to chips.",
    ),
    (
        "At one keyboard",
        "Chips' values and tasks stay covered. Press p to peek at yours; they are covered again"
        " when the keyboard passes on.",
    ),
)
