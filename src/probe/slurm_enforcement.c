/* scontrol show config, for whether a job needs an association and who may see them. */
#include "probe/environment.h"
#include "probe/slurm.h"

bool slurm_parse_enforcement(struct snapshot *snapshot, const struct fetch *fetch,
                             const char *output, const char *separator)
{
    (void)fetch;
    (void)separator;
    struct environment *environment = &snapshot->environment;
    bool is_understood = false;
    const struct strings lines = str_split(snapshot->arena, output, "\n");
    VEC_EACH (line, &lines) {
        const struct strings words = str_split(snapshot->arena, *line, " =,");
        if (words.count && str_eq(words.items[0], "AccountingStorageEnforce")) {
            environment->requires_association = strings_has(&words, "associations");
            is_understood = true;
        } else if (words.count && str_eq(words.items[0], "PrivateData")) {
            environment->hides_associations =
                strings_has(&words, "users") || strings_has(&words, "usage");
        }
    }
    return is_understood;
}

void slurm_start_enforcement(struct prober *prober, struct fetch *fetch)
{
    slurm_run(prober, fetch, (const char *const[]){"scontrol", "show", "config", NULL},
              slurm_parse_enforcement);
}
