/* The extension. api.inc describes every function and struct of the headers in tables, and the
 * other files here interpret those. All state is guarded by the GIL. */
#pragma once

#define Py_LIMITED_API 0x030B0000 /* the first that has buffers */
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tenon/derive.h>
#include <tenon/guard.h>
#include <tenon/reload.h>
#include <tenon/tenon.h>

/* ---- The tables ---- */

typedef enum Form {
    FORM_VOID,
    FORM_BOOL,
    FORM_SIGNED,
    FORM_UNSIGNED,
    FORM_DOUBLE,
    FORM_WIDE,
    FORM_ADDRESS,
    FORM_ENUM,
    FORM_TEXT,
    FORM_PATH,
    FORM_CHARS, /* text in an array */
    FORM_FILE,  /* a tn_file, which in Python is its path */
    FORM_HANDLE,
    FORM_OBJECT,
    FORM_RECORD,  /* a struct, which in Python is a tuple */
    FORM_POINTER, /* to one */
    FORM_LIST,    /* these two have their count at `partner` */
    FORM_BYTES,
    FORM_CALLBACK, /* these two have their data there */
    FORM_RECEIVER, /* what it receives is the result; Python gives neither this nor the rest */
    FORM_OPTIONS,  /* its fields are keywords */
    FORM_OUT,      /* a further result */
    FORM_PROBLEM,  /* it becomes an exception */
} Form;

/* How literal.c finds the type of a Python number that stands for a value. */
typedef enum Hint {
    HINT_NATURAL, /* i64, f64 or bool */
    HINT_COUNT,   /* usize, or isize if it is negative */
    HINT_RESULT,  /* the function's */
    HINT_SAME,    /* that of the argument `source` */
    HINT_CHILD,   /* its element or payload */
    HINT_PART,    /* its parameter, field or element at the item's position */
    HINT_FIELD,   /* its field, whose number is the next argument */
    HINT_PEER,    /* that of the first value from `source` on */
    HINT_OPERAND, /* the same, except that the count of a shift is unsigned */
} Hint;

enum { MAY_BE_NONE = 1, HAS_DEFAULT = 2, SHARES_COUNT = 4, TAKES_TEXT = 8, IS_ALWAYS_SET = 16 };

/* A field or a parameter. A list of them ends in one without a name. */
typedef struct Member {
    const char *name;
    uint8_t form;
    uint16_t offset;
    uint8_t item;  /* the form of a list's items, or of a further result */
    uint8_t which; /* the class, or the callback */
    uint16_t size; /* of the value, or of an item */
    uint16_t partner;
    uint8_t count_size;
    uint8_t flags, hint, source;
} Member;

/* The first classes, in the order of generator/rules.py. */
enum { CONTEXT, MODULE, BUILDER, JIT, CODE, PIN, LIBRARY, RELOADABLE, OBJECT_CLASS_COUNT };
enum { TYPE = OBJECT_CLASS_COUNT, CONST, SYMBOL, FUNC, GLOBAL, VALUE, PLACE, BLOCK, ALIAS_CLASS };

typedef struct Class {
    const char *name;
    const Member *members; /* of a struct */
    size_t size;
    uint32_t choice_count; /* of an enum that is no set of flags */
    PyObject *python, *choices;
} Class;

typedef struct Constant {
    const char *name;
    int which; /* an enumerator's class, and then `text` is its name there */
    const char *text;
    long long number;
} Constant;

enum {
    DROPS_GIL = 1 << 0,
    USES_NO_CONTEXT = 1 << 1,
    FORGETS_CALLBACKS = 1 << 2, /* none runs once it has returned */
    SETS_LOCATION = 1 << 3,
    ONLY_LOOKS = 1 << 4, /* it serves a builder that has failed */
    CLOSES = 1 << 5,
    ABANDONS = 1 << 6,
    CONSTRUCTS = 1 << 7, /* calling its result's class calls it */
    IS_PROPERTY = 1 << 8,
    FORBIDS_CALLS = 1 << 9, /* of a callback */
    GIVES_PATHS = 1 << 10,
};

typedef struct Signature {
    const char *name;
    const Member *members;
    Member result;
    uint32_t traits;
} Signature;

/* The result and then the arguments of a call, each in a slot of its own. */
enum { SLOT_SIZE = 32, SLOT_COUNT = 11 };
typedef uint64_t Slots[SLOT_COUNT * SLOT_SIZE / sizeof(uint64_t)];
#define SLOT(index) ((index) * SLOT_SIZE)

typedef struct Function {
    Signature signature;
    void (*run)(void *slots);
    PyObject *(*enter)(PyObject *self, PyObject *const *args, Py_ssize_t count, PyObject *keywords);
    const char *method, *parameters, *documentation;
} Function;

typedef struct Callback {
    Signature signature;
    tn_function_pointer address;
} Callback;

extern Class classes[];
extern const Constant constants[];
extern const Callback callbacks[];
extern const Function functions[];
extern const int error_class;
extern const Function *const binary_function, *const compare_function;

/* ---- object.c ---- */

/* The library's pointer is released once the object is closed and nothing holds it. */
typedef struct Object {
    PyObject head;
    void *pointer;
    int which;
    struct Object *parent, *context; /* held, except by a builder */
    PyObject *kept;                  /* a list of what the library may call back */
    Py_ssize_t holds;
    Py_ssize_t borrowers; /* holds of the package's, during which it serves though closed */
    bool is_closed, is_abandoned;

    /* Of what keeps compiled code loaded. */
    Py_ssize_t running, version;
    char is_reloading;

    /* A context's lock, which one thread may take many times over. */
    unsigned long thread;
    Py_ssize_t depth, waiting;
    PyThread_type_lock gate;
    bool is_gate_open, forbids_calls;
    struct Deferred *deferred;
    PyObject *latest_path;
    tn_file latest_file;

    /* A builder's. */
    PyObject *function, *failure;
    tn_location location;
    int mode; /* of its operators */
    bool has_own_location;
    Py_ssize_t call_count;
} Object;

typedef struct Handle {
    PyObject head;
    Object *owner;
    tn_type bits; /* every kind has this shape */
    int which;
} Handle;

extern PyTypeObject *object_type, *handle_type;
extern PyType_Spec object_spec, handle_spec;

static inline Handle *as_handle(PyObject *given, int which) {
    return (PyObject *)Py_TYPE(given) == classes[which].python ? (Handle *)given : NULL;
}

PyObject *handle_new(int which, tn_type bits, Object *owner);
/* It takes the pointer over, even if it fails. */
Object *object_new(PyObject *type, int which, void *pointer, Object *parent, Object *context);
bool object_keep(Object *object, PyObject *kept);
void object_close(Object *object);
/* False, with an exception, if it is closed. */
bool object_hold(Object *object);
void object_let_go(Object *object);
bool context_lock(Object *context);
void context_unlock(Object *context);

/* ---- call.c ---- */

enum { SCRATCH_SIZE = 256 };

/* A call of the library's, or of compiled code, that is under way on this thread. */
typedef struct Call {
    const char *name;
    Object *context, *module, *builder; /* the owners of the handles that it makes */
    PyObject *const *given;             /* by position, the first parameter included */
    const Member *parameter;            /* the one that is being converted, */
    Py_ssize_t position;                /* and which of its items */
    tn_type latest_type;                /* these three are of the arguments before it */
    uint64_t latest_number, first_choice;
    PyObject *kept;      /* a list of what the arguments point into */
    PyObject *callbacks; /* a dictionary by their names, and the library's `data` */
    PyObject *exception; /* the first that a callback raised */
    bool is_guarded;
    size_t scratch_used;
    uint64_t *scratch;
} Call;

/* NULL while a callback's Python code runs, for a panic cannot cross that. */
extern _Thread_local Call *current_call;

/* `self` is NULL for a function of tenon.raw, and the class for a constructor. */
PyObject *dispatch(const Function *function, PyObject *self, PyObject *const *args,
                   Py_ssize_t count, PyObject *keywords);
/* It takes the reference, and passes NULL along. What it gives lasts as long as the call. */
PyObject *call_keep(Call *call, PyObject *object);
/* Zeroed. */
void *call_allocate(Call *call, size_t size);

/* ---- errors.c ---- */

extern PyObject *errors; /* the module tenon._errors */

/* Raises an exception of that module's, and returns false. */
bool fail(const char *class_name, const char *format, ...);
/* Raises a callback's exception, or else the context's error, which it clears in any case. */
bool check_context(Call *call);
bool check_problem(const tn_problem *problem);
PyObject *take_exception(void);
/* It takes the reference. */
void restore_exception(PyObject *exception);
/* Leaves the package's own frames out of the raised exception's traceback. Returns NULL. */
PyObject *blame_caller(void);

/* ---- to_c.c, from_c.c and literal.c ---- */

/* `base` is the struct or the slots that the member is in. */
bool member_to_c(Call *call, const Member *member, PyObject *given, void *base);
bool item_to_c(Call *call, const Member *member, Form form, PyObject *given, void *target);
bool refuse(Call *call, const Member *member, const char *wanted, PyObject *given);
bool check_owner(Call *call, const Handle *handle);
void store_integer(void *target, size_t size, uint64_t bits);

PyObject *member_from_c(Call *call, const Member *member, const void *base);
PyObject *item_from_c(Call *call, const Member *member, Form form, const void *source);
PyObject *record_from_c(Call *call, int which, const void *source);
uint64_t load_integer(const void *source, size_t size, bool is_signed);

/* Of anything that may stand for a value. */
bool value_to_c(Call *call, PyObject *given, tn_value *value);

/* ---- location.c ---- */

/* Gives the builder the line of the Python code that is using the package. */
bool follow_caller(Object *builder);

/* Wraps a function of the package's, to note its caller's line and to blame that caller. */
extern PyType_Spec entry_spec;

/* ---- callback.c ---- */

void call_back(const Callback *callback, void *data, void *slots);
void receive(void *list, const char *bytes, size_t size);
/* For compiled code: calls `function` with the address of its slots. False asks for a panic. */
bool call_python(PyObject *function, void *slots);

/* ---- compiled.c ---- */

extern PyType_Spec plan_spec, callable_spec;
extern PyTypeObject *plan_type;

/* ---- operators.c ---- */

extern PyType_Spec operand_spec;
extern PyTypeObject *operand_type;

/* ---- module.c ---- */

/* The tp_new of objects and handles. It refuses a class that no function CONSTRUCTS. */
PyObject *construct(PyTypeObject *type, PyObject *args, PyObject *keywords);

/* The end of any tp_dealloc here. */
static inline void free_instance(PyObject *instance) {
    PyTypeObject *type = Py_TYPE(instance);
    ((freefunc)PyType_GetSlot(type, Py_tp_free))(instance);
    Py_DECREF(type);
}
