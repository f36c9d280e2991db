/* A simplified game: its state, and what happens on a roll. board.h is written by board.py. */
#include <math.h>
#include <stdint.h>
#include <string.h>

#define SEATS 8
#define BANK (-1)
#define FOR_SEATS(s) for (int s = 0; s < game->size; s++) if (!game->out[s])
#define FOR_SQUARES(s, mask) \
    for (uint64_t left_ = (mask), s; left_ && (s = __builtin_ctzll(left_), 1); left_ &= left_ - 1)
#define BIT(square) (1ULL << (square))
#define COUNT __builtin_popcountll
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

typedef struct { int square, cost; float gain; int houses; float slope; } Step;
/* A whole set in one state: the steps left, and `GroupPlan`'s sums. */
typedef struct { int count; float rent, bare_rent; int invested, mortgages; Step steps[18]; } Site;
typedef struct { int steps, jail, nearest, amount, each, house, hotel; } Card;

#include "board.h"

/* How one player plays. Each game draws its own. */
typedef struct {
    float willingness, reserve, fear, bid, markup, set_premium, envy;
    int uses_network, hoards;
} Habits;

typedef struct {
    int size, left, turn, round, salary, houses;
    int cash[SEATS], at[SEATS], jail_turns[SEATS], out[SEATS];
    int buildings[SQUARES];
    uint64_t owned[SEATS], mortgaged, free;
    Habits habits[SEATS];
} Game;

static uint64_t random_state;

static float uniform(float low, float high) {
    random_state = random_state * 6364136223846793005ULL + 1442695040888963407ULL;
    return low + (high - low) * (float)(random_state >> 41) / (1 << 23);
}

static int below(int count) { return (int)uniform(0, 1 << 23) % count; }
static int sometimes(float chance) { return uniform(0, 1) < chance; }

static int owner_of(const Game *game, int square) {
    FOR_SEATS(seat) if (game->owned[seat] & BIT(square)) return seat;
    return BANK;
}

static uint64_t sets_in(uint64_t deeds) {
    uint64_t sets = 0;
    for (int group = 0; group < SETS; group++)
        if ((deeds & MASK[group]) == MASK[group]) sets |= MASK[group];
    return sets;
}

/* What mortgaging these deeds raises. */
static int half_price(uint64_t deeds) {
    int sum = 0;
    FOR_SQUARES(square, deeds) sum += PRICE[square] / 2;
    return sum;
}

static uint64_t mortgageable(const Game *game, int seat) {
    return game->owned[seat] & ~sets_in(game->owned[seat]) & ~game->mortgaged;
}

static int funds(const Game *game, int seat) {
    return game->cash[seat] + half_price(mortgageable(game, seat));
}

static int rent_of(const Game *game, int owner, int square) {
    if (game->mortgaged & BIT(square)) return 0;
    uint64_t group = MASK[GROUP[square]], held = game->owned[owner] & group;
    if (GROUP[square] >= SETS) return RENT[square][COUNT(held) - 1];
    int built = game->buildings[square];
    return RENT[square][built] * (!built && held == group ? 2 : 1);
}

/* Mortgages the deed that earns least for its price, if there is one. */
static int mortgage_one(Game *game, int seat, uint64_t deeds) {
    int best = -1;
    float least = INFINITY;
    FOR_SQUARES(square, deeds) {
        float yield = TRAFFIC[square] * rent_of(game, seat, square) / PRICE[square];
        if (yield < least) least = yield, best = square;
    }
    if (best < 0) return 0;
    game->mortgaged |= BIT(best);
    game->cash[seat] += PRICE[best] / 2;
    return 1;
}

/* Buildings come down in the reverse of the order in which they went up. */
static int last_built(const Game *game, int group) {
    int built = 0;
    FOR_SQUARES(square, MASK[group]) built += game->buildings[square];
    return SITES[group][built > 1 ? 6 + built : 0].steps[0].square;
}

static void sell_building(Game *game, int seat, int square) {
    game->houses += game->buildings[square]-- == 5 ? -4 : 1;
    game->cash[seat] += HOUSE_COST[square] / 2;
}

/* Sells the building, or mortgages the street of a bare set, that loses least rent. */
static int sell_one(Game *game, int seat) {
    int best = -1;
    float least = INFINITY;
    uint64_t bare = 0;
    for (int group = 0; group < SETS; group++) {
        if ((game->owned[seat] & MASK[group]) != MASK[group]) continue;
        int square = last_built(game, group), built = game->buildings[square];
        if (!built) { bare |= MASK[group]; continue; }
        float loss = TRAFFIC[square] * (RENT[square][built] - RENT[square][built - 1]);
        if (loss / HOUSE_COST[square] < least) least = loss / HOUSE_COST[square], best = square;
    }
    if (mortgage_one(game, seat, bare & ~game->mortgaged)) return 1;
    if (best < 0) return 0;
    do sell_building(game, seat, last_built(game, GROUP[best])); while (game->houses < 0);
    return 1;
}

static void pay(Game *game, int seat, int payee, int amount) {
    while (game->cash[seat] < amount)
        if (!mortgage_one(game, seat, mortgageable(game, seat)) && !sell_one(game, seat)) break;
    if (payee != BANK) game->cash[payee] += MIN(amount, game->cash[seat]);
    if ((game->cash[seat] -= amount) >= 0) return;
    uint64_t estate = game->owned[seat];
    game->out[seat] = 1, game->left--, game->owned[seat] = 0, game->cash[seat] = 0;
    if (payee == BANK) {
        game->free |= estate, game->mortgaged &= ~estate;
    } else {
        game->owned[payee] |= estate;
        game->cash[payee] = MAX(game->cash[payee] - half_price(estate) / 10, 0);
    }
}

/* The lander buys if they can. Otherwise the keenest bidder pays the second highest limit. */
static void sell_deed(Game *game, int lander, int square) {
    int buyer = lander, price = PRICE[square];
    if (funds(game, lander) < price + game->habits[lander].reserve / 2) {
        int highest = -1, holders = 0;
        uint64_t rest = MASK[GROUP[square]] & ~BIT(square);
        FOR_SEATS(seat) holders += (game->owned[seat] & rest) == rest;
        price = 0;
        FOR_SEATS(seat) {
            float keenness = 1 + 0.7f * holders + ((game->owned[seat] & rest) == rest);
            int limit = MIN(funds(game, seat), PRICE[square] * keenness * game->habits[seat].bid);
            price = MAX(price, MIN(limit, highest));
            if (limit > highest) highest = limit, buyer = seat;
        }
    }
    pay(game, buyer, BANK, price);
    game->owned[buyer] |= BIT(square), game->free &= ~BIT(square);
}

static void go_to_jail(Game *game, int seat) { game->at[seat] = JAIL, game->jail_turns[seat] = 3; }

static void move(Game *game, int seat, int steps, int rent_times) {
    int square = game->at[seat] + steps;
    if (square >= SQUARES) game->cash[seat] += game->salary;
    square = game->at[seat] = (square + SQUARES) % SQUARES;
    if (square == GO_TO_JAIL) {
        go_to_jail(game, seat);
    } else if (game->free & BIT(square)) {
        sell_deed(game, seat, square);
    } else if (PRICE[square]) {
        int owner = owner_of(game, square);
        if (owner != seat) pay(game, seat, owner, rent_times * rent_of(game, owner, square));
    } else if (CARD_COUNT[square]) {
        const Card *card = &CARDS[square][below(CARD_COUNT[square])];
        int due = -card->amount;
        FOR_SQUARES(s, card->house ? game->owned[seat] : 0)
            due += game->buildings[s] == 5 ? card->hotel : card->house * game->buildings[s];
        if (card->jail) go_to_jail(game, seat);
        else if (card->steps) move(game, seat, card->steps, 1 + card->nearest);
        else if (!card->each) pay(game, seat, BANK, due);
        else FOR_SEATS(other) if (other != seat && !game->out[seat])
            pay(game, due > 0 ? seat : other, due > 0 ? other : seat, MAX(due, -due));
    } else {
        pay(game, seat, BANK, TAX[square]);
    }
}

static int highest_rent(const Game *game, int seat) {
    int highest = 0;
    for (int square = 0; square < SQUARES; square++)
        if (game->buildings[square] && !(game->owned[seat] & BIT(square)))
            highest = MAX(highest, RENT[square][game->buildings[square]]);
    return highest;
}

static void roll(Game *game, int seat) {
    if (game->jail_turns[seat] && game->cash[seat] >= BAIL && !highest_rent(game, seat))
        game->cash[seat] -= BAIL, game->jail_turns[seat] = 0;
    for (int doubles = 0;; doubles++) {
        int one = 1 + below(6), two = 1 + below(6), jailed = game->jail_turns[seat];
        if (jailed && one != two) {
            if (--game->jail_turns[seat]) return;
            pay(game, seat, BANK, BAIL);
        }
        game->jail_turns[seat] = 0;
        if (one == two && doubles == 2) go_to_jail(game, seat);
        else if (!game->out[seat]) move(game, seat, one + two, 1);
        if (one != two || jailed || game->out[seat] || game->jail_turns[seat] || game->left < 2) return;
    }
}
