/* The features of ai/classic/features.py, and the network. `check` proves that they agree. */

typedef struct { /* `BuildPlan` */
    int count, invested, raisable, room;
    float rent, bare_rent, top_rent;
    const Step *steps[18 * SETS];
} Plan;

typedef struct { Plan plan; int spare; float features[FEATURES], tradable, earning; } Summary;

static struct {
    float first[FEATURES + 1][FIRST], second[FIRST + 1][SECOND], last[SECOND];
} network;

static void make_plan(const Game *game, int seat, Plan *plan) {
    memset(plan, 0, offsetof(Plan, steps));
    for (int group = 0; group < SETS; group++) {
        if ((game->owned[seat] & MASK[group]) != MASK[group]) continue;
        int pledged = 0, built = 0;
        FOR_SQUARES(square, MASK[group]) {
            pledged = 2 * pledged + (game->mortgaged >> square & 1);
            built += game->buildings[square];
        }
        const Site *site = &SITES[group][built ? 7 + built : pledged];
        plan->rent += site->rent, plan->bare_rent += site->bare_rent;
        plan->invested += site->invested, plan->raisable += site->invested / 2 + site->mortgages;
        for (const Step *step = site->steps; step < site->steps + site->count; step++) {
            int place = plan->count++;
            for (; place && plan->steps[place - 1]->slope < step->slope; place--)
                plan->steps[place] = plan->steps[place - 1];
            plan->steps[place] = step;
        }
    }
    int kept = 0, stuck = 0, houses = game->houses < PLENTY ? game->houses : 999;
    plan->top_rent = plan->rent;
    for (int index = 0; index < plan->count; index++) {
        const Step *step = plan->steps[index];
        if (step->houses > houses) stuck |= 1 << GROUP[step->square];
        if (stuck >> GROUP[step->square] & 1) continue;
        houses -= step->houses, plan->room += step->cost, plan->top_rent += step->gain;
        plan->steps[kept++] = step;
    }
    plan->count = kept;
}

static float rent_with(const Plan *plan, float budget) {
    float sales = plan->invested / 2, rent = plan->rent;
    if (budget >= plan->room) return plan->top_rent;
    if (budget <= -plan->raisable) return 0;
    if (budget < -sales) return plan->bare_rent * (budget + plan->raisable) / (plan->raisable - sales);
    if (budget < 0) return rent + (rent - plan->bare_rent) * budget / sales;
    for (const Step *const *step = plan->steps;; step++) {
        if (budget < (*step)->cost) return rent + (*step)->gain * budget / (*step)->cost;
        budget -= (*step)->cost, rent += (*step)->gain;
    }
}

static float squash(float amount, float half) { return amount / (amount + half * UNIT); }

/* The features that do not depend on anyone's cash. */
static void summarize(const Game *game, int seat, Summary *summary) {
    uint64_t deeds = game->owned[seat], loose = deeds & ~sets_in(deeds);
    float sums[10] = {0}, shared[SEATS] = {0}, shares[SEATS] = {0}, loose_rent = 0, full_rent = 0;
    for (int group = 0; group < GROUPS; group++) {
        uint64_t mask = MASK[group], held = loose & mask;
        if (!held) continue;
        int count = COUNT(held), size = COUNT(mask), rival = -1, street = group < SETS;
        FOR_SQUARES(square, held) loose_rent += TRAFFIC[square] * RENT[square][street ? 0 : count - 1];
        if (!street) { full_rent += (float)count / size * PRIZE[group]; continue; }
        FOR_SEATS(other) if (other != seat && ((held | game->owned[other]) & mask) == mask) rival = other;
        if (((held | game->free) & mask) == mask) sums[size - count > 1] += PRIZE[group];
        else if (game->free & mask) sums[2] += PRIZE[group] * count / size;
        else if (rival < 0) sums[3] += PRIZE[group];
        else {
            float will = game->habits[rival].willingness;
            int minor = 2 * count < size;
            sums[4 + minor] += PRIZE[group], sums[6 + minor] += PRIZE[group] * will;
            sums[8] += TOP_RENT[group] * will / 2;
            shared[rival] += PRIZE[group] * will, shares[rival]++;
        }
    }
    FOR_SEATS(rival) if (shares[rival] > 1) sums[9] = MAX(sums[9], shared[rival] / shares[rival]);
    Plan *plan = &summary->plan;
    make_plan(game, seat, plan);
    summary->spare = half_price(loose & ~game->mortgaged);
    summary->tradable = sums[6] + sums[7];
    summary->earning = powf(loose_rent + plan->top_rent + UNIT, 4);
    float *feature = summary->features;
    for (int index = 0; index < 10; index++) *feature++ = squash(sums[index], 60);
    *feature++ = squash(loose_rent, 15);
    *feature++ = squash(half_price(loose & game->mortgaged), 500);
    *feature++ = squash(full_rent, 15);
    *feature++ = squash(plan->rent, 60);
    *feature++ = squash(plan->top_rent, 100);
    *feature++ = squash(plan->raisable, 1500);
    *feature++ = squash(plan->room, 2000);
    *feature++ = game->habits[seat].willingness;
    *feature = 0;
    FOR_SEATS(rival) if (rival != seat) *feature += game->habits[rival].willingness;
    *feature++ /= game->left - 1;
    *feature++ = seat == game->turn;
    *feature++ = 2.0f / game->left;
    *feature++ = (float)COUNT(game->free) / COUNT(DEEDS);
    *feature++ = game->houses / 32.0f;
    *feature++ = squash(INCOME + INCOME_FOR_SALARY * (game->salary - SALARY), 40);
}

/* Completes each summary's features. */
static void add_cash(const Game *game, Summary *summaries) {
    float reach[SEATS], wealth[SEATS];
    FOR_SEATS(seat) {
        Summary *summary = &summaries[seat];
        float money = game->cash[seat] + (float)game->salary * game->at[seat] / SQUARES + summary->spare;
        float *feature = summary->features + FEATURES - 8;
        reach[seat] = rent_with(&summary->plan, money - 150 * UNIT);
        *feature++ = squash(money, 500);
        *feature++ = wealth[seat] = squash(money + summary->plan.raisable, 3000);
        *feature++ = squash(reach[seat], 60);
        *feature++ = squash(rent_with(&summary->plan, money + 450 * UNIT), 60);
        *feature++ = squash(rent_with(&summary->plan, money - 650 * UNIT), 60);
    }
    FOR_SEATS(seat) {
        float tops = 0, tradable = 0, reaches = 0, most = 0, wealths = 0, highest = 0;
        FOR_SEATS(rival) if (rival != seat) {
            tops += summaries[rival].plan.top_rent, tradable += summaries[rival].tradable;
            reaches += reach[rival], most = MAX(most, reach[rival]), wealths += wealth[rival];
            highest = MAX(highest, summaries[rival].earning);
        }
        float *feature = summaries[seat].features + FEATURES;
        feature[-11] = squash(tops, 200), feature[-10] = squash(tradable, 150);
        feature[-9] = summaries[seat].earning / (summaries[seat].earning + highest);
        feature[-3] = squash(reaches, 100), feature[-2] = squash(most, 60);
        feature[-1] = wealths / (game->left - 1);
    }
}

static float score(const float *features) {
    float first[FIRST], second[SECOND], sum = 0;
    memcpy(first, network.first[FEATURES], sizeof first);
    memcpy(second, network.second[FIRST], sizeof second);
    for (int i = 0; i < FEATURES; i++)
#pragma omp simd
        for (int j = 0; j < FIRST; j++) first[j] += features[i] * network.first[i][j];
    for (int i = 0; i < FIRST; i++)
#pragma omp simd
        for (int j = 0; j < SECOND; j++) second[j] += fabsf(first[i]) * network.second[i][j];
    for (int j = 0; j < SECOND; j++) sum += fabsf(second[j]) * network.last[j];
    return sum;
}

static void find_chances(const Game *game, Summary *summaries, float *chances) {
    float total = 0;
    add_cash(game, summaries);
    memset(chances, 0, SEATS * sizeof *chances);
    FOR_SEATS(seat) total += chances[seat] = expf(score(summaries[seat].features));
    FOR_SEATS(seat) chances[seat] /= total;
}

static void judge(const Game *game, Summary *summaries, float *chances) {
    FOR_SEATS(seat) summarize(game, seat, &summaries[seat]);
    find_chances(game, summaries, chances);
}
