/* The line of Python that is using the package. It is the location of what is built, so an error
 * that shows only at the function's end, a panic and a debugger all name that line. */
#include "native.h"

#include <structmember.h>

enum { CACHE_SIZE = 1024 };

typedef struct Line {
    PyObject *path; /* as bytes, and owned; NULL for none */
    uint32_t number;
} Line;

/* Python finds a line by reading its code's table from the start, so answers are remembered. */
typedef struct Site {
    PyObject *code;
    long instruction;
    Line line;
} Site;

/* One of the package's public functions. */
typedef struct Entry {
    PyObject head;
    PyObject *function, *attributes;
} Entry;

static Site sites[CACHE_SIZE];
/* The line that called the innermost Entry from outside. It spares a walk of the frames. */
static _Thread_local Line entered_from;

static PyObject *interned(PyObject **name, const char *text) {
    return *name ? *name : (*name = PyUnicode_InternFromString(text));
}

/* tenon/__init__.py marks the package's modules. */
static bool is_within_package(void) {
    static PyObject *mark;
    PyObject *globals = PyEval_GetGlobals();
    return !globals || (interned(&mark, "__within_tenon__") && PyDict_GetItem(globals, mark));
}

static bool fill_site(Site *site, PyFrameObject *frame, PyObject *code, long instruction) {
    PyObject *path = PyObject_CallMethod(errors, "path_of", "(O)", code);
    if (!path) return false;
    if (path == Py_None) Py_CLEAR(path);
    int line = PyFrame_GetLineNumber(frame);
    Site old = *site;
    *site = (Site){Py_NewRef(code), instruction, {path, line > 0 ? (uint32_t)line : 0}};
    Py_XDECREF(old.line.path);
    Py_XDECREF(old.code);
    return true;
}

static bool find_running_line(Line *line) {
    static PyObject *f_lasti;
    PyFrameObject *frame = PyEval_GetFrame();
    *line = (Line){0};
    if (!frame) return true;
    PyObject *number =
        interned(&f_lasti, "f_lasti") ? PyObject_GetAttr((PyObject *)frame, f_lasti) : NULL;
    if (!number) return false;
    long instruction = PyLong_AsLong(number);
    Py_DECREF(number);
    PyObject *code = (PyObject *)PyFrame_GetCode(frame);
    Site *site = &sites[((uintptr_t)code / 16 * 31 + (uintptr_t)instruction / 2) % CACHE_SIZE];
    bool is_known = (site->code == code && site->instruction == instruction) ||
                    fill_site(site, frame, code, instruction);
    if (is_known) *line = (Line){Py_XNewRef(site->line.path), site->line.number};
    Py_DECREF(code);
    return is_known;
}

static void move_to(Object *builder, Line line) {
    Object *context = builder->context;
    if (!line.path) return;
    if (line.path != context->latest_path) {
        Py_XDECREF(context->latest_path);
        context->latest_path = Py_NewRef(line.path);
        context->latest_file = tn_source_file(context->pointer, PyBytes_AsString(line.path));
    }
    tn_location *location = &builder->location;
    if (location->line == line.number && location->file == context->latest_file) return;
    *location = (tn_location){context->latest_file, line.number, 0};
    tn_set_location(builder->pointer, *location);
}

bool follow_caller(Object *builder) {
    if (is_within_package()) return move_to(builder, entered_from), true;
    Line line;
    if (!find_running_line(&line)) return false;
    move_to(builder, line);
    Py_XDECREF(line.path);
    return true;
}

/* ---- Entries ---- */

static PyObject *call_entry(Entry *entry, PyObject *args, PyObject *keywords) {
    if (is_within_package()) return PyObject_Call(entry->function, args, keywords);
    Line line, outer = entered_from;
    if (!find_running_line(&line)) return NULL;
    entered_from = line;
    PyObject *result = PyObject_Call(entry->function, args, keywords);
    Py_XDECREF(entered_from.path);
    entered_from = outer;
    return result ? result : blame_caller();
}

static PyObject *bind_entry(PyObject *entry, PyObject *instance, PyObject *Py_UNUSED(type)) {
    if (!instance) return Py_NewRef(entry);
    return PyObject_CallMethod(errors, "MethodType", "OO", entry, instance);
}

static PyObject *new_entry(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(keywords)) {
    PyObject *function;
    if (!PyArg_ParseTuple(args, "O", &function)) return NULL;
    Entry *entry = (Entry *)PyType_GenericAlloc(type, 0);
    if (entry) entry->function = Py_NewRef(function);
    return (PyObject *)entry;
}

/* It has no tp_dealloc, for an entry lasts as long as its class. */
PyType_Spec entry_spec = {
    "tenon._native.Entry", sizeof(Entry), 0, Py_TPFLAGS_DEFAULT | Py_TPFLAGS_METHOD_DESCRIPTOR,
    (PyType_Slot[]){{Py_tp_new, new_entry},
                    {Py_tp_call, call_entry},
                    {Py_tp_descr_get, bind_entry},
                    {Py_tp_getset,
                     (PyGetSetDef[]){{"__dict__", PyObject_GenericGetDict, NULL, NULL, NULL}, {0}}},
                    {Py_tp_members, (PyMemberDef[]){{"__dictoffset__", T_PYSSIZET,
                                                     offsetof(Entry, attributes), READONLY, NULL},
                                                    {0}}},
                    {0}}};
