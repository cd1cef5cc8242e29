/* Safety checks and panics whose messages show values. */
#include "lang/analysis/safety.h"

#include "lang/analysis/analysis.h"

void emit_check_of(Sema *s, tn_value condition, const char *cause, Value number) {
    tn_value shown = emit(s, number);
    tn_check_with(located_builder(s), condition, cause, "{}", &shown, 1);
}

void emit_check_of_two(Sema *s, tn_value condition, const char *cause, const char *detail,
                       Value first, Value second) {
    tn_value shown[2];
    shown[0] = emit(s, coerce(s, first, s->types.usize));
    shown[1] = emit(s, coerce(s, second, s->types.usize));
    tn_check_with(located_builder(s), condition, cause, detail, shown, COUNT_OF(shown));
}

Value emit_panic_with_text(Sema *s, const char *cause, Value text) {
    tn_value shown = emit(s, coerce(s, text, s->types.string));
    tn_panic_with(located_builder(s), cause, "{}", &shown, 1);
    return value_never(s);
}
