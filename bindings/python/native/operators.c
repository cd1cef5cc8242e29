/* The binary operators of values and places. They are most of what a front end calls, and in Python
 * they took twice as long. */
#include "native.h"

PyTypeObject *operand_type;

static Object *builder_of(PyObject *x, PyObject *y) {
    return ((Handle *)(PyObject_TypeCheck(x, operand_type) ? x : y))->owner;
}

/* Calls a method of the builder's with some choices and then both operands. */
static PyObject *build(const Function *function, const int *choices, int count, PyObject *x,
                       PyObject *y) {
    Object *builder = builder_of(x, y);
    PyObject *arguments[4];
    for (int i = 0; i < count; i++) {
        const Class *class = &classes[function->signature.members[i + 1].which];
        if (!(arguments[i] = PyTuple_GetItem(class->choices, choices[i]))) return NULL;
    }
    arguments[count] = x;
    arguments[count + 1] = y;
    return dispatch(function, (PyObject *)builder, arguments, count + 2, NULL);
}

static PyObject *binary(tn_op op, PyObject *x, PyObject *y) {
    int mode = builder_of(x, y)->mode;
    bool can_saturate = op == TN_ADD || op == TN_SUB || op == TN_MUL || op == TN_SHL;
    if (mode == TN_SATURATING && !can_saturate) mode = TN_CHECKED;
    if (op >= TN_SHL && PyObject_TypeCheck(y, operand_type))
        return PyObject_CallMethod((PyObject *)builder_of(x, y), "_shift", "iiOO", op, mode, x, y);
    return build(binary_function, (int[]){op, mode}, 2, x, y);
}

static PyObject *compare(PyObject *x, PyObject *y, int operation) {
    static const int comparisons[] = {[Py_LT] = TN_LT, [Py_LE] = TN_LE, [Py_EQ] = TN_EQ,
                                      [Py_NE] = TN_NE, [Py_GT] = TN_GT, [Py_GE] = TN_GE};
    if (y == Py_None && (operation == Py_EQ || operation == Py_NE))
        return PyObject_CallMethod((PyObject *)builder_of(x, y), "_is_null", "Oi", x,
                                   operation == Py_EQ);
    return build(compare_function, &comparisons[operation], 1, x, y);
}

/* clang-format off */
#define EACH_OPERATOR(F) \
    F(add, TN_ADD) F(subtract, TN_SUB) F(multiply, TN_MUL) F(true_divide, TN_DIV) \
    F(floor_divide, TN_DIV_FLOOR) F(remainder, TN_MOD) F(and, TN_AND) F(or, TN_OR) F(xor, TN_XOR) \
    F(lshift, TN_SHL) F(rshift, TN_SHR)
#define DEFINE(name, op) \
    static PyObject *operator_##name(PyObject *x, PyObject *y) { return binary(op, x, y); }
#define LIST(name, op) {Py_nb_##name, operator_##name},

EACH_OPERATOR(DEFINE)

PyType_Spec operand_spec = {
    "tenon._native.Operand", 0, 0, Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE,
    (PyType_Slot[]){EACH_OPERATOR(LIST) {Py_tp_richcompare, compare}, {0}}};
/* clang-format on */
