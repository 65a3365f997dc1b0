#include "report/areas.h"

#include "text/message.h"

static const char *const areas[][2] = {
    {"access", N_("Getting in")},
    {"jobs", N_("Jobs")},
    {"resources", N_("Time, memory and CPUs")},
    {"gpu", N_("GPUs")},
    {"storage", N_("Storage")},
    {"software", N_("Software")},
    {"apps", N_("Applications")},
    {"pbs", "PBS"},
};

struct strings areas_of(struct arena *arena, const struct answers *answers)
{
    struct strings order = {0};
    for (size_t i = 0; i < COUNT_OF(areas); i++)
        VEC_EACH (answer, answers)
            if (str_eq(answer->area, areas[i][0]))
                strings_add_new(arena, &order, answer->area);
    VEC_EACH (answer, answers)
        if (answer->area)
            strings_add_new(arena, &order, answer->area);
    return order;
}

const char *areas_heading(const struct catalog *catalog, const char *area)
{
    for (size_t i = 0; i < COUNT_OF(areas); i++)
        if (str_eq(area, areas[i][0]))
            return message_of(catalog, areas[i][1]);
    return NULL;
}
