/* Moving values between jansson and an arena. A missing key gives NULL, UNKNOWN or no items. */
#ifndef HPCHELP_MODEL_JSON_H
#define HPCHELP_MODEL_JSON_H

#include "base/str.h"

#include <jansson.h>

const char *json_get_text(struct arena *arena, const json_t *object, const char *key);
int64_t json_get_amount(const json_t *object, const char *key);
/* 1, 0 or UNKNOWN. */
int64_t json_get_flag(const json_t *object, const char *key);
struct strings json_get_texts(struct arena *arena, const json_t *object, const char *key);
json_t *json_from_texts(const struct strings *texts);
/* The compact text of `value`, which is released. */
const char *json_finish(struct arena *arena, json_t *value);

#endif
