/* The modules tenon._native and tenon.raw, made from the tables. */
#include "native.h"

static PyObject *raw, *method_classes[OBJECT_CLASS_COUNT];
static PyMethodDef *constructors[OBJECT_CLASS_COUNT];

/* ---- Memory, for the package's own use ---- */

static PyObject *read_bytes(PyObject *Py_UNUSED(module), PyObject *args) {
    unsigned long long address;
    Py_ssize_t size;
    if (!PyArg_ParseTuple(args, "Kn", &address, &size)) return NULL;
    return PyBytes_FromStringAndSize((const char *)(uintptr_t)address, size);
}

static PyObject *write_bytes(PyObject *Py_UNUSED(module), PyObject *args) {
    unsigned long long address;
    const char *bytes;
    Py_ssize_t size;
    if (!PyArg_ParseTuple(args, "Ky#", &address, &bytes, &size)) return NULL;
    memcpy((void *)(uintptr_t)address, bytes, size);
    Py_RETURN_NONE;
}

static PyObject *read_record(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *class;
    unsigned long long address;
    if (!PyArg_ParseTuple(args, "OK", &class, &address)) return NULL;
    for (int i = 0; classes[i].name; i++)
        if (classes[i].python == class && classes[i].members)
            return record_from_c(&(Call){0}, i, (const void *)(uintptr_t)address);
    return PyErr_Format(PyExc_TypeError, "%R is no struct of Tenon's", class);
}

static PyObject *free_block(PyObject *Py_UNUSED(module), PyObject *address) {
    free(PyLong_AsVoidPtr(address));
    return PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
}

static PyObject *address_of(PyObject *Py_UNUSED(module), PyObject *buffer) {
    Py_buffer view;
    if (PyObject_GetBuffer(buffer, &view, PyBUF_FULL_RO)) return NULL;
    PyObject *address = PyLong_FromVoidPtr(view.buf);
    PyBuffer_Release(&view);
    return address;
}

/* ---- Functions and methods ---- */

/* It is never freed. Python reads the signature from the start of the docstring. */
static PyMethodDef *define(const Function *function, bool is_method) {
    const char *name = is_method ? function->method : function->signature.name;
    const char *parameters =
        function->parameters + (is_method ? strcspn(function->parameters, ",") : 0);
    size_t size = strlen(name) + strlen(parameters) + strlen(function->documentation) + 16;
    PyMethodDef *definition = malloc(sizeof *definition + size);
    if (!definition) return PyErr_NoMemory(), NULL;
    char *text = (char *)(definition + 1);
    snprintf(text, size, "%s(%s%s)\n--\n\n%s", name, is_method ? "$self" : "", parameters,
             function->documentation);
    *definition = (PyMethodDef){name, (PyCFunction)(void (*)(void))function->enter,
                                METH_FASTCALL | METH_KEYWORDS, text};
    return definition;
}

/* It takes the reference, and passes NULL along. */
static bool set(PyObject *owner, const char *name, PyObject *value) {
    bool is_set = value && PyObject_SetAttrString(owner, name, value) == 0;
    Py_XDECREF(value);
    return is_set;
}

static bool add_function(const Function *function, PyObject *module_name) {
    const Signature *signature = &function->signature;
    PyMethodDef *plain = define(function, false);
    if (!plain || !set(raw, signature->name, PyCFunction_NewEx(plain, NULL, module_name)))
        return false;
    if (signature->traits & CONSTRUCTS) constructors[signature->result.which] = plain;
    if (!*function->method) return true;
    PyObject *class = method_classes[signature->members->which];
    PyMethodDef *definition = define(function, true);
    PyObject *method = definition ? PyDescr_NewMethod((PyTypeObject *)class, definition) : NULL;
    if (method && signature->traits & IS_PROPERTY)
        method = PyObject_CallFunction((PyObject *)&PyProperty_Type, "N", method);
    return set(class, function->method, method);
}

PyObject *construct(PyTypeObject *type, PyObject *args, PyObject *keywords) {
    int which = 0;
    while (which < OBJECT_CLASS_COUNT &&
           !(constructors[which] && PyType_IsSubtype(type, (PyTypeObject *)method_classes[which])))
        which++;
    if (which == OBJECT_CLASS_COUNT)
        return PyErr_Format(PyExc_TypeError, "only Tenon makes a %R", type);
    PyObject *bound = PyCFunction_NewEx(constructors[which], (PyObject *)type, NULL);
    PyObject *made = bound ? PyObject_Call(bound, args, keywords) : NULL;
    Py_XDECREF(bound);
    return made;
}

static bool add_method_class(int which) {
    static char names[OBJECT_CLASS_COUNT][48];
    snprintf(names[which], sizeof *names, "tenon.raw.%sMethods", classes[which].name);
    PyType_Spec spec = {names[which], 0, 0, Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE,
                        (PyType_Slot[]){{0}}};
    method_classes[which] = PyType_FromSpecWithBases(&spec, (PyObject *)object_type);
    return set(raw, strrchr(names[which], '.') + 1, Py_XNewRef(method_classes[which]));
}

static bool make_raw(void) {
    if (!(raw = PyModule_New("tenon.raw"))) return false;
    PyObject *name = PyModule_GetNameObject(raw);
    bool is_made = name && !PyModule_SetDocString(raw, "Every function, by its name in C.");
    for (int i = 0; is_made && i < OBJECT_CLASS_COUNT; i++) is_made = add_method_class(i);
    for (const Function *each = functions; is_made && each->run; each++)
        is_made = add_function(each, name);
    is_made = is_made && PyDict_SetItem(PyImport_GetModuleDict(), name, raw) == 0;
    Py_XDECREF(name);
    return is_made;
}

/* ---- Meeting the package ---- */

static PyObject *constant_value(const Constant *constant) {
    if (constant->which)
        return PyObject_GetAttrString(classes[constant->which].python, constant->text);
    return constant->text ? PyUnicode_FromString(constant->text)
                          : PyLong_FromLongLong(constant->number);
}

/* Options have no class in Python. */
static PyObject *register_classes(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *by_name;
    if (!PyArg_ParseTuple(args, "OO!", &errors, &PyDict_Type, &by_name)) return NULL;
    Py_INCREF(errors);
    for (Class *class = classes; class->name; class ++) {
        class->python = Py_XNewRef(PyDict_GetItemString(by_name, class->name));
        if (!class->python && !class->members)
            return PyErr_Format(PyExc_KeyError, "%s", class->name);
        if (class->choice_count && !(class->choices = PySequence_Tuple(class->python))) return NULL;
    }
    for (const Constant *constant = constants; constant->name; constant++)
        if (!set(raw, constant->name, constant_value(constant))) return NULL;
    Py_RETURN_NONE;
}

static PyTypeObject *add_type(PyObject *module, PyType_Spec *spec, PyTypeObject *base) {
    PyObject *type = PyType_FromSpecWithBases(spec, (PyObject *)base);
    return set(module, strrchr(spec->name, '.') + 1, Py_XNewRef(type)) ? (PyTypeObject *)type
                                                                       : NULL;
}

static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT, .m_name = "tenon._native", .m_size = -1,
    .m_methods = (PyMethodDef[]){{"register", register_classes, METH_VARARGS, NULL},
                                 {"read", read_bytes, METH_VARARGS, NULL},
                                 {"write", write_bytes, METH_VARARGS, NULL},
                                 {"read_record", read_record, METH_VARARGS, NULL},
                                 {"free", free_block, METH_O, NULL},
                                 {"address_of", address_of, METH_O, NULL},
                                 {0}}};

PyMODINIT_FUNC PyInit__native(void) {
    PyObject *module = PyModule_Create(&definition);
    if (module && (object_type = add_type(module, &object_spec, NULL)) &&
        (handle_type = add_type(module, &handle_spec, NULL)) &&
        (operand_type = add_type(module, &operand_spec, handle_type)) &&
        (plan_type = add_type(module, &plan_spec, NULL)) &&
        add_type(module, &callable_spec, NULL) && add_type(module, &entry_spec, NULL) &&
        set(module, "CALL_PYTHON", PyLong_FromVoidPtr((void *)call_python)) && make_raw())
        return module;
    Py_XDECREF(module);
    return NULL;
}
