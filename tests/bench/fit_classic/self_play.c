/* Plays simplified games among players of random habits, and records positions to learn from. */
#include <stddef.h>

#include "model.h"
#include "scoring.h"

#define LAST_ROUND 120 /* then the rents as they stand are projected over the rounds below */
#define PROJECTED_ROUNDS 300
#define MOST_RECORDS 400

typedef struct { int partner; uint64_t given, taken; } Swap;

static void spend(Game *game, int seat) {
    const Habits *habits = &game->habits[seat];
    if (!sets_in(game->owned[seat]) && !(game->owned[seat] & game->mortgaged)) return;
    Plan plan;
    make_plan(game, seat, &plan);
    int keep = habits->reserve + habits->fear * highest_rent(game, seat), rival_sets = 0;
    FOR_SEATS(rival) rival_sets |= rival != seat && sets_in(game->owned[rival]);
    for (int index = 0, stuck = 0; index < plan.count; index++) {
        const Step *step = plan.steps[index];
        int hoarding = step->houses < 0 && habits->hoards && rival_sets && game->houses < 8;
        if (hoarding || step->houses > game->houses) stuck |= 1 << GROUP[step->square];
        if (stuck >> GROUP[step->square] & 1) continue;
        if (funds(game, seat) - step->cost < keep) return;
        while (game->cash[seat] < step->cost) mortgage_one(game, seat, mortgageable(game, seat));
        game->cash[seat] -= step->cost, game->houses -= step->houses;
        if (!step->houses) game->mortgaged &= ~BIT(step->square);
        else game->buildings[step->square]++;
    }
    FOR_SQUARES(square, game->owned[seat] & game->mortgaged) {
        int cost = PRICE[square] * 11 / 20;
        if (game->cash[seat] - cost >= keep + 150)
            game->cash[seat] -= cost, game->mortgaged &= ~BIT(square);
    }
}

/* One of the unfinished groups of which `deeds` holds some, or 0. */
static uint64_t any_group(uint64_t deeds) {
    uint64_t chosen = 0;
    deeds &= ~sets_in(deeds);
    for (int group = 0, seen = 0; group < GROUPS; group++)
        if (deeds & MASK[group] && !below(++seen)) chosen = MASK[group];
    return chosen;
}

/* Mostly a trade that finishes a set, and sometimes with a loose group thrown in. */
static Swap any_swap(const Game *game, int seat) {
    int partner;
    do partner = below(game->size); while (partner == seat || game->out[partner]);
    uint64_t mine = game->owned[seat], theirs = game->owned[partner];
    uint64_t shared = sets_in(mine | theirs) & ~sets_in(mine) & ~sets_in(theirs), common = 0;
    for (int group = 0; group < GROUPS; group++)
        if (mine & MASK[group] && theirs & MASK[group]) common |= MASK[group];
    uint64_t wanted = any_group(theirs & (shared && sometimes(0.8) ? shared : common));
    uint64_t offered = sometimes(0.65) ? any_group(mine & shared & ~wanted) : 0;
    if (!offered && sometimes(0.3)) offered = any_group(mine & ~wanted);
    return (Swap){partner, mine & offered, theirs & wanted};
}

static void exchange(Game *game, int seat, Swap swap) {
    game->owned[seat] ^= swap.given | swap.taken;
    game->owned[swap.partner] ^= swap.given | swap.taken;
    game->cash[seat] -= half_price(swap.taken & game->mortgaged) / 10;
    game->cash[swap.partner] -= half_price(swap.given & game->mortgaged) / 10;
}

/* What a player who goes by printed prices would pay. `after` has the deeds exchanged. */
static float book_limit(const Game *after, int seat, int other, uint64_t given, uint64_t taken) {
    const Habits *habits = &after->habits[seat];
    float limit = 2 * half_price(taken) - half_price(taken & after->mortgaged);
    limit -= habits->markup * (2 * half_price(given) - half_price(given & after->mortgaged));
    for (int group = 0; group < SETS; group++) {
        float premium = habits->set_premium * PRIZE[group];
        if (sets_in(after->owned[seat]) & taken & MASK[group]) limit += premium;
        if (sets_in(after->owned[other]) & given & MASK[group]) limit -= premium;
    }
    return MIN(limit, MAX(funds(after, seat) - 300, 0));
}

static int gains_enough(const Game *game, int seat, int other, const float *now, const float *then) {
    float least = uniform(0, 0.15) * now[seat] * (1 - now[seat]);
    return then[seat] - now[seat] > least + game->habits[seat].envy * MAX(then[other] - now[other], 0);
}

/* Tries one swap at a few random prices. A forced trade is made whether or not it is wanted. */
static int trade(Game *game, int seat, int forced) {
    Swap swap = any_swap(game, seat);
    int partner = swap.partner;
    const Habits *mine = &game->habits[seat], *theirs = &game->habits[partner];
    if (!swap.taken || !(forced || sometimes(mine->willingness * theirs->willingness))) return 0;
    Game after = *game;
    exchange(&after, seat, swap);
    int my_cash = after.cash[seat], their_cash = after.cash[partner];
    float low = swap.given ? -their_cash : 0, high = my_cash, now[SEATS], then[SEATS];
    if (!forced && !mine->uses_network)
        high = MIN(high, book_limit(&after, seat, partner, swap.given, swap.taken));
    if (!forced && !theirs->uses_network)
        low = MAX(low, -book_limit(&after, partner, seat, swap.taken, swap.given));
    if (low > high || my_cash < 0 || their_cash < 0) return 0;
    Summary summaries[SEATS];
    judge(game, summaries, now);
    FOR_SEATS(each) summarize(&after, each, &summaries[each]);
    for (int attempt = 0; attempt < 3; attempt++) {
        int price = uniform(low, high);
        after.cash[seat] = my_cash - price, after.cash[partner] = their_cash + price;
        find_chances(&after, summaries, then);
        int too_dear = mine->uses_network && !gains_enough(game, seat, partner, now, then);
        int too_cheap = theirs->uses_network && !gains_enough(game, partner, seat, now, then);
        if (forced || !(too_dear || too_cheap)) return *game = after, 1;
        if (too_dear && too_cheap) break;
        *(too_dear ? &high : &low) = price;
    }
    return 0;
}

static float reluctant(void) { return sometimes(0.5) ? 0 : uniform(0, 1) * uniform(0, 0.2); }

static void set_up(Game *game, int size) {
    *game = (Game){.size = size, .left = size, .round = 1, .houses = 32, .free = DEEDS};
    game->salary = sometimes(0.8) ? SALARY : uniform(0.5, 2) * SALARY;
    int cash = sometimes(0.8) ? 1500 : uniform(700, 4000);
    float refusers = sometimes(0.14) ? 0.93 : sometimes(0.25) ? 0.55 : 0.08;
    FOR_SEATS(seat) {
        game->cash[seat] = cash;
        game->habits[seat] = (Habits){
            .willingness = sometimes(refusers) ? reluctant() : uniform(0.2, 1),
            .reserve = uniform(20, 150), .fear = uniform(0, 0.35), .bid = uniform(0.8, 1.4),
            .markup = uniform(1.2, 2.5), .set_premium = uniform(8, 28), .envy = uniform(0, 0.7),
            .uses_network = sometimes(0.75), .hoards = sometimes(0.5),
        };
    }
}

/* Something that the players would not have chosen, so that such positions are learned too. */
static void disturb(Game *game, int seat) {
    if (sometimes(0.3)) {
        float any = 300 * expf(uniform(0, 4.6));
        game->cash[seat] = sometimes(0.4) ? any : game->cash[seat] * uniform(0, 2.5);
    } else {
        for (int attempt = 0; attempt < 3 && !trade(game, seat, 1); attempt++) {}
    }
}

static int leader(const Game *game) {
    int best = 0;
    float most = -INFINITY;
    FOR_SEATS(seat) {
        float worth = game->cash[seat];
        FOR_SQUARES(square, game->owned[seat])
            worth += PRICE[square] + game->buildings[square] * HOUSE_COST[square] +
                     PROJECTED_ROUNDS * game->left * TRAFFIC[square] * rent_of(game, seat, square);
        if ((worth *= uniform(0.9, 1.1)) > most) most = worth, best = seat;
    }
    return best;
}

typedef struct { float features[SEATS][FEATURES], chances[SEATS]; int out[SEATS], disturbed; } Record;

static void record(const Game *game, Record *into, int disturbed) {
    Summary summaries[SEATS];
    judge(game, summaries, into->chances);
    FOR_SEATS(seat) memcpy(into->features[seat], summaries[seat].features, sizeof(float) * FEATURES);
    memcpy(into->out, game->out, sizeof game->out);
    into->disturbed = disturbed;
}

static int play(Game *game, Record *records, int last_round) {
    int count = 0;
    while (game->left > 1 && game->round <= last_round) {
        int seat = game->turn;
        roll(game, seat);
        if (!game->out[seat] && game->left > 1 && count < MOST_RECORDS - 2) {
            float pace = game->round < 50 ? 1 : 0.3;
            int changed = sometimes(pace) && (trade(game, seat, 0) || trade(game, seat, 0));
            if (sometimes(0.06 * pace / game->left)) {
                record(game, &records[count++], 1);
                disturb(game, seat), changed = 1;
            }
            if (changed || sometimes(0.35 * pace / game->left)) record(game, &records[count++], 0);
        }
        if (!game->out[seat]) spend(game, seat);
        do {
            game->turn = (game->turn + 1) % game->size;
            game->round += !game->turn;
        } while (game->out[game->turn]);
    }
    return count;
}

void load(const float *weights, uint64_t seed) {
    memcpy(&network, weights, sizeof network);
    random_state = seed;
}

/* Fills about `rows` rows, one for each player in each position: the features, the TD(lambda)
   target, and 1 for a position's first row. Returns how many it filled. */
int generate(float (*table)[FEATURES + 2], int rows, float lambda) {
    static const int SIZES[] = {2, 2, 2, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 5, 6, 6, 6, 8};
    static Record records[MOST_RECORDS];
    int row = 0;
    while (row + MOST_RECORDS * SEATS < rows) {
        Game game;
        set_up(&game, SIZES[below(20)]);
        int count = play(&game, records, LAST_ROUND);
        float target[SEATS] = {0};
        target[leader(&game)] = 1;
        for (Record *each = records + count; each-- > records;) {
            /* What follows a disturbance says nothing of the position before it. */
            float kept = each->disturbed ? 0 : lambda;
            for (int seat = 0, first = 1; seat < game.size; seat++) {
                if (!each->out[seat] && !each->disturbed) {
                    memcpy(table[row], each->features[seat], sizeof(float) * FEATURES);
                    table[row][FEATURES] = target[seat];
                    table[row++][FEATURES + 1] = first, first = 0;
                }
                target[seat] = kept * target[seat] + (1 - kept) * each->chances[seat];
            }
        }
    }
    return row;
}

/* A position of a four-player game, and its chances, for comparing with the product's.
   Returns the seat to move, or -1 if the game ended first. */
int sample(int round, int *squares, float *players) {
    static Record records[MOST_RECORDS];
    Game whole, *game = &whole;
    Summary summaries[SEATS];
    float chances[SEATS];
    set_up(game, 4);
    game->salary = SALARY;
    play(game, records, round);
    if (game->left < 2) return -1;
    judge(game, summaries, chances);
    for (int square = 0; square < SQUARES; square++) {
        *squares++ = owner_of(game, square);
        *squares++ = game->buildings[square];
        *squares++ = game->mortgaged >> square & 1;
    }
    for (int seat = 0; seat < 4; seat++) {
        *players++ = game->cash[seat], *players++ = game->at[seat], *players++ = game->out[seat];
        *players++ = game->habits[seat].willingness, *players++ = chances[seat];
    }
    return game->turn;
}
