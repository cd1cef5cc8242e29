/* Inline assembly. LLVM lists the outputs, the inputs and the clobbers in one text; an output is a
 * part of the result unless it is marked "*", which stands for a pointer among the arguments. */
#include "import/importer.h"

#include <stdlib.h>
#include <string.h>

enum { TEMPLATE, CONSTRAINTS, FIRST_ARGUMENT };

typedef struct Statement {
    Importer *im;
    const Node *node;
    tn_asm_operand *operands;
    uint32_t operand_count, argument_count;
    tn_place *results;
    uint32_t result_count;
    char *clobbers;
} Statement;

static void add_clobber(Statement *s, const char *braced) {
    size_t length = strcspn(braced + 1, "}");
    char *end = s->clobbers + strlen(s->clobbers);
    if (end != s->clobbers) *end++ = ',';
    memcpy(end, braced + 1, length);
    end[length] = '\0';
}

static tn_asm_operand argument_for(Statement *s, char *constraint) {
    Importer *im = s->im;
    uint32_t at = FIRST_ARGUMENT + 2 * s->argument_count++;
    const Held *held = operand(im, s->node, at);
    if (held->as == AS_LEAVES) import_refuse(im, "an aggregate as an operand of assembly");
    char *star = strchr(constraint, '*');
    if (!star) return (tn_asm_operand){constraint, .value = as_plain(im, held)};
    memmove(star, star + 1, strlen(star));
    uint32_t pointee = words_of(im, s->node)[at + 1];
    const Shape *shape = shape_at(im, pointee);
    tn_type type = shape->is_whole ? shape->plain : bytes_type(im, type_at(im, pointee)->size);
    return (tn_asm_operand){constraint,
                            .place = accessed_place(im, &(Access){*held, .alignment = 1}, type)};
}

static void add_constraint(Statement *s, char *constraint) {
    Importer *im = s->im;
    if (*constraint == '~') {
        if (constraint[1]) add_clobber(s, constraint + 1);
    } else if (*constraint == '=' && !strchr(constraint, '*')) {
        uint32_t type = import_leaves(im, s->node->type)[s->result_count].type;
        tn_place place = s->results[s->result_count++] =
            tn_local(im->b, shape_at(im, type)->plain, NULL);
        s->operands[s->operand_count++] = (tn_asm_operand){constraint, .place = place};
    } else {
        s->operands[s->operand_count++] = argument_for(s, constraint);
    }
}

static void read_constraints(Statement *s) {
    Importer *im = s->im;
    const char *given = listed_text(&im->listing, words_of(im, s->node)[CONSTRAINTS]);
    size_t length = strlen(given);
    s->operands = SCRATCH(im, tn_asm_operand, length);
    s->results = SCRATCH(im, tn_place, length);
    s->clobbers = ARENA_ARRAY(&im->scratch, char, length + 1);
    for (char *next = arena_string(&im->scratch, given, length); *next;) {
        char *constraint = next;
        next += strcspn(next, ",");
        if (*next) *next++ = '\0';
        add_constraint(s, constraint);
    }
}

/* ---- Statements without instructions, which only hold an optimiser back ---- */

static bool is_blank(const char *text) {
    for (; *(text += strspn(text, " \t\n")); text += strcspn(text, "\n"))
        if (*text != '#') return false;
    return true;
}

/* A barrier for memory becomes a fence, and only on x86 is that no instruction. */
static bool is_free_to_pass(const Statement *s) {
    Architecture machine = s->im->target->architecture;
    return machine == ARCH_X86_64 || machine == ARCH_I686 ||
           (machine == ARCH_AARCH64 && !strstr(s->clobbers, "memory"));
}

/* The output that an input shares a register with, if they have one type. */
static const tn_asm_operand *tied_output(const Statement *s, const tn_asm_operand *input) {
    char *end;
    unsigned long number = strtoul(input->constraint, &end, 10);
    if (end == input->constraint || number >= s->operand_count || !input->value.owner) return NULL;
    tn_builder *b = s->im->b;
    const tn_asm_operand *output = &s->operands[number];
    bool is_same = output->place.owner && tn_same_type(s->im->cx, tn_place_type(b, output->place),
                                                       tn_value_type(b, input->value));
    return is_same ? output : NULL;
}

static bool only_passes_values(const Statement *s) {
    uint32_t tied = 0;
    for (uint32_t i = 0; i < s->operand_count; i++) tied += tied_output(s, &s->operands[i]) != NULL;
    return tied == s->result_count;
}

/* An input that goes nowhere is written where it must be. */
static void pass_values(const Statement *s) {
    tn_builder *b = s->im->b;
    for (uint32_t i = 0; i < s->operand_count; i++) {
        const tn_asm_operand *given = &s->operands[i], *output = tied_output(s, given);
        bool is_result = false;
        for (uint32_t j = 0; j < s->result_count; j++)
            is_result |= given->place.owner && given->place.index == s->results[j].index;
        if (output) {
            tn_store(b, output->place, given->value);
        } else if (!is_result) {
            tn_value value = given->value.owner ? given->value : tn_address(b, given->place);
            tn_store(b, tn_volatile(b, tn_local(b, tn_value_type(b, value), NULL)), value);
        }
    }
    if (strstr(s->clobbers, "memory")) tn_atomic_fence(b, TN_ACQUIRE_RELEASE);
}

Held import_assembly(Importer *im, const Node *node) {
    Statement s = {im, .node = node};
    const char *text = listed_text(&im->listing, words_of(im, node)[TEMPLATE]);
    read_constraints(&s);
    if (s.result_count != type_at(im, node->type)->leaf_count)
        import_refuse(im, "an aggregate as an output of assembly");
    if (is_blank(text) && is_free_to_pass(&s) && only_passes_values(&s)) {
        pass_values(&s);
    } else {
        use_machine(im);
        tn_asm(im->b, text, s.operands, s.operand_count, s.clobbers, node->detail);
    }
    if (node->type == LISTED_VOID) return NO_VALUE;
    Held *results = SCRATCH(im, Held, s.result_count);
    for (uint32_t i = 0; i < s.result_count; i++)
        results[i] =
            held_plain(import_leaves(im, node->type)[i].type, tn_load(im->b, s.results[i]));
    return held_leaves(im, node->type, results);
}

/* ---- Assembly outside any function ---- */

/* It rides in a function that nothing calls. That has a section of its own, so that the text may
 * describe frames while the function's is still open. */
void import_outer_assembly(Importer *im, const char *text) {
    static const char before[] = ".pushsection .text\n", after[] = "\n.popsection";
    if (im->target->object_format != OBJECT_ELF)
        import_refuse(im, "assembly outside a function, except in ELF,");
    char *whole = SCRATCH(im, char, sizeof before + 2 * strlen(text) + sizeof after);
    char *end = (char *)memcpy(whole, before, sizeof before) + strlen(before);
    for (; *text; text++) {
        if (*text == '$') *end++ = '$';
        *end++ = *text;
    }
    memcpy(end, after, sizeof after);
    tn_func carrier = tn_declare(im->m, NULL, tn_signature(im->cx, tn_void(im->cx), NULL, 0, 0));
    tn_set_source(im->m, carrier.symbol, "module assembly", (tn_location){0});
    tn_set_section(im->m, carrier.symbol, ".text.assembly");
    tn_keep(im->m, carrier.symbol);
    tn_builder *b = tn_begin(im->m, carrier);
    tn_asm(b, whole, NULL, 0, NULL, TN_ASM_VOLATILE);
    tn_return_void(b);
    tn_end(b);
}
