/* The generated tables, and what they are written with. */
#include "native.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and statements */
#define AT(Type, index) (*(Type *)((char *)slots + SLOT(index)))

#define ENTRY(name, index, statement)                                                      \
    enum { INDEX_OF_##name = (index) };                                                    \
    static void run_##name(void *slots) {                                                  \
        (void)slots;                                                                       \
        statement;                                                                         \
    }                                                                                      \
    static PyObject *enter_##name(PyObject *self, PyObject *const *args, Py_ssize_t count, \
                                  PyObject *keywords) {                                    \
        return dispatch(&functions[index], self, args, count, keywords);                   \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wmissing-braces"
#include "api.inc"

const int error_class = OF_tn_error;
const Function *const binary_function = &functions[INDEX_OF_tn_binary];
const Function *const compare_function = &functions[INDEX_OF_tn_compare];

_Static_assert(OF_tn_type - TYPE == 0 && OF_tn_alias_class - ALIAS_CLASS == 0,
               "native.h lists the classes that generator/rules.py does");
