/* The text of an assembly statement. LLVM ends the process at a dollar sign that it cannot read. */
#include "builder/assembly.h"

#include <stdlib.h>

typedef struct Template {
    Builder *b;
    const AsmOperand *operands;
    uint32_t count;
    const char *at; /* a dollar sign */
    Buffer *out;
    bool is_in_variants;
} Template;

static bool refuse(const Template *t, size_t length, const char *complaint) {
    return complaint && builder_fail(t->b, TN_ERROR_ARGUMENT, "'%.*s' in the template %s",
                                     (int)min_u64(length, 40), t->at, complaint);
}

static bool copy(Template *t, size_t length) {
    buffer_append(t->out, t->at, length);
    t->at += length;
    return true;
}

/* "$(movl$|mov$)" gives AT&T's word or Intel's. */
static bool read_variant_mark(Template *t) {
    if (t->is_in_variants == (t->at[1] == '(')) return refuse(t, 2, "is out of place");
    t->is_in_variants = t->at[1] != ')';
    return copy(t, 2);
}

static bool check_modifier(const Template *t, size_t length, const AsmOperand *operand,
                           char modifier) {
    const char *known = constraint_modifiers(t->b->cx->target, operand->constraint.site);
    if (strchr(known, modifier)) return true;
    if (!*known) return refuse(t, length, "has a modifier, and its operand takes none");
    return refuse(t, length,
                  context_phrase(t->b->cx, "has a modifier that is not one of '%s'", known));
}

static bool read_reference(Template *t) {
    bool is_braced = t->at[1] == '{';
    const char *digits = t->at + 1 + is_braced, *end = digits + strspn(digits, "0123456789");
    bool has_modifier = is_braced && end[0] == ':' && end[1] && end[1] != '}';
    const char *close = end + (has_modifier ? 2 : 0);
    if (end == digits || (is_braced && *close != '}'))
        return refuse(t, 1 + strcspn(t->at + 1, "$ ,\n"),
                      "is none of $0, ${0:k} and $$, which is a dollar sign");
    size_t length = (size_t)(close - t->at) + is_braced;
    unsigned long number = strtoul(digits, NULL, 10);
    if (number >= t->count) return refuse(t, length, "names no operand; $$ is a dollar sign");
    const AsmOperand *operand = &t->operands[number];
    if (operand->constraint.site == SITE_FLAG)
        return refuse(t, length, "is a condition, which has no spelling");
    if (has_modifier && !check_modifier(t, length, operand, end[1])) return false;
    buffer_format(t->out, "${%u%.*s}", operand->position, has_modifier ? 2 : 0, end);
    t->at += length;
    return true;
}

static bool read_escape(Template *t) {
    static const char *const plain[] = {"$$", "${:uid}", "${:comment}", "${:private}"};
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        if (strncmp(t->at, plain[i], strlen(plain[i])) == 0) return copy(t, strlen(plain[i]));
    return t->at[1] && strchr("(|)", t->at[1]) ? read_variant_mark(t) : read_reference(t);
}

/* The assembler would write to the host's standard output. */
static bool has_print_directive(const char *text) {
    for (const char *at = text; (at = strchr(at, '.'));) {
        const char *rest = ".print";
        while (*rest && (*at | 0x20) == *rest) at++, rest++;
        if (!*rest && *at && strchr(" \t\"", *at)) return true;
    }
    return false;
}

bool use_template(Builder *b, const char *text, const AsmOperand *operands, uint32_t count,
                  Buffer *out) {
    if (!text) return builder_fail(b, TN_ERROR_ARGUMENT, "the template is null");
    if (has_print_directive(text))
        return builder_fail(b, TN_ERROR_ARGUMENT,
                            "the template has .print, and Tenon never prints");
    Template t = {b, operands, count, text, out, false};
    while (copy(&t, strcspn(t.at, "$")) && *t.at)
        if (!read_escape(&t)) return false;
    return !t.is_in_variants ||
           builder_fail(b, TN_ERROR_ARGUMENT, "the template has a '$(' without its '$)'");
}
