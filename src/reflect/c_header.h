/* The state of a C header while it is written.
 *
 * Nothing here returns a failure. A type that does not resolve, or an allocation that fails, marks
 * the running call as failed; the text is then of no use, and is thrown away at the end. */
#pragma once

#include "ir/module.h"
#include "reflect/c_name.h"

/* How C spells a type that is not an array. */
typedef struct CType {
    const char *spelling;
    bool is_record; /* it is a struct or union in C, and needs a definition */
    bool is_defined;
} CType;

typedef struct CHeader {
    tn_context *cx;
    const char *module_name;
    Arena arena;
    CScope file_names; /* all that are declared at file scope */
    CScope type_names; /* those that a field may not hide, as C++ has it */
    Map types;         /* a type's index to its CType */
    Map passing;       /* a type's index to one more than what c_passes_alike said */
    CType failed_type; /* stands for any type once memory has run out */
    VECTOR(Type *) records;
    uint32_t depth;
    Buffer names, definitions, declarations; /* the three parts of the text */
} CHeader;

/* Text that lives as long as the header does. */
const char *c_text(CHeader *h, const char *format, ...) PRINTF_LIKE(2, 3);

/* Declares what the spelling needs. A record is only named, and queued to be defined. */
CType *c_type(CHeader *h, Type *type);
/* The declaration of `name` with that type, such as "float weights[3]". */
const char *c_declarator(CHeader *h, Type *type, const char *name);
/* The same for a function, or NULL when C cannot call it rightly. */
const char *c_function_declarator(CHeader *h, Type *signature, const char *name);
/* What an array is made of, through any number of dimensions; any other type is its own. */
Type *c_innermost(Type *type);

/* Defines the record, after those that it holds by value. Other types need nothing. */
void c_define(CHeader *h, Type *type);
/* Whether C's nearest definition of the type passes by value as the type itself does. */
bool c_passes_alike(CHeader *h, Type *type);
