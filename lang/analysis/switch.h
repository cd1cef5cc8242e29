/* What the two halves of a switch share: switch_case.c evaluates and checks its items, and switch.c
 * analyses its prongs. */
#pragma once

#include "lang/analysis/flow.h"

/* An item, or a range of them. */
typedef struct Case {
    Value first, last;
    Position at;
} Case;

typedef struct Cases {
    Type *type;   /* the operand's, or its tag's */
    Case *items;  /* in the order of the source */
    Case *sorted; /* by value, where the values are integers; otherwise NULL */
    uint32_t count;
    bool is_of_union;
    const Prong *otherwise; /* for `else`, unless nothing is left for it */
    const Prong *unnamed;   /* for `_` */
} Cases;

/* The type of the items in a switch on an `operand`. */
Type *switch_item_type(Sema *s, Type *operand);
Case evaluate_case(Sema *s, const Node *item, Type *type);
bool case_holds(Sema *s, const Case *item, Value value);
/* Fails if an item is repeated, or a value has no prong. The lists are in the scratch arena. */
Cases evaluate_cases(Sema *s, const Switch *node, Type *operand);
/* Gives in turn each value of the type that no item has, starting from `*cursor`, a zeroed Value.
 */
bool next_unhandled(Sema *s, const Cases *cases, Value *cursor, Value *value);
/* The integer after `value`, which is not the largest of its type. */
Value successor(Sema *s, Value value);
