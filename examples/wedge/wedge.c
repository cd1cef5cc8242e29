/* Wedge: a dynamic language with closures, exceptions, tail calls and a copying collector.
 * docs/dynamic-tutorial.md walks through it.
 *
 *   wedge [--stress] [-O0 | -O1 | -O2 | -O3 | -Os] < FILE
 *
 * --stress collects at every allocation. A level chooses LLVM, in place of the direct back end. */
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tenon/guard.h>
#include <tenon/tenon.h>

enum { LONGEST_WORD = 63, MOST_NAMES = 256, MOST_ARGUMENTS = 16, DEEPEST_NESTING = 200 };

static _Noreturn void fail(const char *problem, const char *subject);

/* ---- The heap ---- */

/* A value is nil (null), a number (odd), or a pointer to a pair or a closure. */
typedef struct Object *Value;

typedef struct Object {
    intptr_t arity; /* of a closure; or PAIR, or MOVED with the new address in `code` */
    size_t count;
    void *code;
    Value items[];
} Object;

enum { PAIR = -1, MOVED = -2, SPARE_BYTES = 1 << 20 };

static struct {
    char *start, *next, *end;
    bool is_stressed;
    Value globals[MOST_NAMES];
} heap;

static bool is_object(Value value) {
    return value && (uintptr_t)value % 2 == 0;
}

static size_t size_for(size_t count) {
    return sizeof(Object) + count * sizeof(Value);
}

static Object *take_room(size_t count) {
    heap.next += size_for(count);
    return (Object *)(heap.next - size_for(count));
}

static Value moved(Value old) {
    if (!is_object(old)) return old;
    if (old->arity != MOVED) {
        old->code = memcpy(take_room(old->count), old, size_for(old->count));
        old->arity = MOVED;
    }
    return old->code;
}

static void move_root(void **root, void *data) {
    (void)data;
    *root = moved(*root);
}

/* Cheney's: copy the roots' objects, and then whatever the copies point to. */
static void collect(size_t needed) {
    char *old = heap.start;
    size_t used = (uintptr_t)heap.next - (uintptr_t)old;
    heap.start = heap.next = malloc(2 * used + needed + SPARE_BYTES);
    if (!heap.start) fail("out of", "memory");
    tn_visit_roots(move_root, NULL);
    for (int i = 0; i < MOST_NAMES; i++) heap.globals[i] = moved(heap.globals[i]);
    for (char *at = heap.start; at < heap.next; at += size_for(((Object *)at)->count))
        for (size_t i = 0; i < ((Object *)at)->count; i++)
            ((Object *)at)->items[i] = moved(((Object *)at)->items[i]);
    heap.end = heap.next + (heap.is_stressed ? 0 : heap.next - heap.start + SPARE_BYTES) + needed;
    for (size_t i = 0; heap.is_stressed && i < used; i++) ((volatile char *)old)[i] = 0;
    free(old);
}

/* Generated code fills in the rest, before it next allocates. */
static Object *allocate(intptr_t arity, size_t count) {
    if ((uintptr_t)heap.end - (uintptr_t)heap.next < size_for(count)) collect(size_for(count));
    Object *object = take_room(count);
    *object = (Object){.arity = arity, .count = count};
    return object;
}

static bool is_pair(Value value) {
    return is_object(value) && value->arity == PAIR;
}

static void show(Value value, int depth) {
    if (!is_object(value) && value) {
        printf("%" PRIdPTR, (intptr_t)value >> 1);
    } else if (!is_pair(value) || depth == DEEPEST_NESTING) {
        fputs(is_pair(value) ? "(...)" : value ? "fn" : "nil", stdout);
    } else {
        for (char before = '('; is_pair(value); value = value->items[1], before = ' ')
            putchar(before), show(value->items[0], depth + 1);
        if (value) fputs(" . ", stdout), show(value, depth + 1);
        putchar(')');
    }
}

static void print(Value value) {
    show(value, 0);
    putchar('\n');
}

/* ---- The compiler's state ---- */

typedef struct Word {
    char text[LONGEST_WORD + 1]; /* empty at the end of the input */
} Word;

typedef struct Names {
    Word words[MOST_NAMES]; /* the newest wins */
    int count;
} Names;

typedef struct Function {
    struct Function *outer;
    tn_builder *b;
    Names variables, captures;
    tn_value values[MOST_NAMES]; /* of the variables */
} Function;

static struct {
    Word word;
    tn_location at;
    int nesting;
    Names globals;
    tn_context *cx;
    tn_module *m;
    tn_type value, integer, code, allocate, print, all_globals;
} w;

static _Noreturn void fail(const char *problem, const char *subject) {
    fprintf(stderr, "input:%u: %s %s\n", w.at.line, problem, *subject ? subject : "the end");
    exit(1);
}

static int add_name(Names *names, Word word) {
    if (names->count == MOST_NAMES) fail("too many names at", word.text);
    names->words[names->count] = word;
    return names->count++;
}

static int find_name(const Names *names, Word word) {
    int index = names->count - 1;
    while (index >= 0 && strcmp(names->words[index].text, word.text) != 0) index--;
    return index;
}

/* ---- Words ---- */

/* Returns the current word, and moves to the next. */
static Word take(void) {
    Word taken = w.word;
    int c = getchar(), length = 0;
    for (bool in_comment = false; c != EOF && (in_comment || isspace(c) || c == ';');
         c = getchar()) {
        in_comment = c == ';' || (in_comment && c != '\n');
        w.at.line += c == '\n';
    }
    w.word = (Word){0};
    for (; c != EOF && !isspace(c) && !strchr("();", c); c = getchar()) {
        if (length == LONGEST_WORD) fail("too long a word:", w.word.text);
        w.word.text[length++] = (char)c;
    }
    if (length > 0)
        ungetc(c, stdin);
    else if (c != EOF)
        w.word.text[0] = (char)(c ? c : '?');
    return taken;
}

static bool accept(const char *text) {
    return strcmp(w.word.text, text) == 0 && (take(), true);
}

static void expect(const char *text) {
    if (!accept(text)) fail("unexpected:", w.word.text);
}

static Word take_name(void) {
    if (strchr("()", w.word.text[0])) fail("unexpected:", w.word.text);
    return take();
}

/* ---- Values ---- */

static tn_value integer(tn_builder *b, int64_t number) {
    return tn_int_value(b, w.integer, number);
}

static tn_value nil(tn_builder *b) {
    return tn_bit_cast(b, w.value, integer(b, 0));
}

static tn_value from_number(tn_builder *b, tn_value number) {
    return tn_bit_cast(b, w.value, tn_add(b, tn_mul(b, number, integer(b, 2)), integer(b, 1)));
}

static tn_value has_low_bit(tn_builder *b, tn_value value, int bit) {
    tn_value low =
        tn_binary(b, TN_AND, TN_CHECKED, tn_bit_cast(b, w.integer, value), integer(b, 1));
    return tn_compare(b, TN_EQ, low, integer(b, bit));
}

static tn_value to_number(tn_builder *b, tn_value value) {
    tn_check(b, has_low_bit(b, value, 1), "not a number");
    return tn_binary(b, TN_DIV_FLOOR, TN_CHECKED, tn_bit_cast(b, w.integer, value), integer(b, 2));
}

static tn_place field(tn_builder *b, tn_value object, const char *name) {
    return tn_field(b, tn_deref(b, object), name);
}

static tn_place item(tn_builder *b, tn_value object, int index) {
    return tn_element(b, field(b, object, "items"), integer(b, index));
}

static void check_arity(tn_builder *b, tn_value value, int arity, const char *cause) {
    tn_check(b, tn_compare(b, TN_NE, value, nil(b)), cause);
    tn_check(b, has_low_bit(b, value, 0), cause);
    tn_check(b, tn_compare(b, TN_EQ, tn_load(b, field(b, value, "arity")), integer(b, arity)),
             cause);
}

/* The allocation may move the items' objects. Tenon uses their new addresses. */
static tn_value new_object(tn_builder *b, int arity, const tn_value *items, int count) {
    tn_func allocator = tn_find_or_declare(w.m, "allocate", w.allocate);
    tn_value object = tn_call(b, allocator, TN_VALUES(integer(b, arity), integer(b, count)));
    for (int i = 0; i < count; i++) tn_store(b, item(b, object, i), items[i]);
    return object;
}

/* ---- Variables and closures ---- */

static tn_value expression(Function *f, bool is_last);

static void bind(Function *f, Word name, tn_value value) {
    f->values[add_name(&f->variables, name)] = value;
}

static tn_place global(tn_builder *b, int index) {
    return tn_element(b, tn_global_place(b, tn_find_global(w.m, "globals")), integer(b, index));
}

static bool is_in_scope(const Function *f, Word name) {
    return f && (find_name(&f->variables, name) >= 0 || is_in_scope(f->outer, name));
}

static tn_value variable(Function *f, Word name) {
    int index = find_name(&f->variables, name);
    if (index >= 0) return f->values[index];
    if (is_in_scope(f->outer, name)) {
        if ((index = find_name(&f->captures, name)) < 0) index = add_name(&f->captures, name);
        return tn_load(f->b, item(f->b, tn_param(f->b, 0), index));
    }
    if ((index = find_name(&w.globals, name)) < 0) fail("unknown name:", name.text);
    return tn_load(f->b, global(f->b, index));
}

/* A closure's code takes the closure, and then the arguments. */
static tn_type signature_for(int arity) {
    tn_type params[1 + MOST_ARGUMENTS];
    if (arity > MOST_ARGUMENTS) fail("too many parameters before", w.word.text);
    for (int i = 0; i <= arity; i++) params[i] = w.value;
    return tn_signature(w.cx, w.value, params, 1 + arity, TN_SIGNATURE_TAIL);
}

/* (fn (x y) body) */
static tn_value closure(Function *outer) {
    Function *f = calloc(1, sizeof *f);
    if (!f) fail("out of", "memory");
    f->outer = outer;
    for (expect("("); !accept(")");) add_name(&f->variables, take_name());
    int arity = f->variables.count;
    tn_func code = tn_declare(w.m, NULL, signature_for(arity));
    f->b = tn_begin(w.m, code);
    for (int i = 0; i < arity; i++) f->values[i] = tn_param(f->b, 1 + i);
    tn_return(f->b, expression(f, true));
    tn_end(f->b);

    tn_builder *b = outer->b;
    for (int i = 0; i < f->captures.count; i++)
        f->values[i] = variable(outer, f->captures.words[i]);
    tn_value made = new_object(b, arity, f->values, f->captures.count);
    tn_store(b, field(b, made, "code"), tn_bit_cast(b, w.code, tn_func_value(b, code)));
    free(f);
    return made;
}

/* ---- Control ---- */

/* After a tail call or a throw the parser goes on in a block that nothing reaches. */
static tn_value unreached(tn_builder *b) {
    tn_position(b, tn_block_new(b));
    return nil(b);
}

/* (function argument...) */
static tn_value call(Function *f, bool is_last) {
    tn_builder *b = f->b;
    tn_value values[1 + MOST_ARGUMENTS] = {expression(f, false)};
    int arity = 0;
    while (strcmp(w.word.text, ")") != 0) {
        if (arity == MOST_ARGUMENTS) fail("too many arguments at", w.word.text);
        values[++arity] = expression(f, false);
    }
    check_arity(b, values[0], arity, "not a function of so many arguments");
    tn_type pointer = tn_pointer(w.cx, signature_for(arity), TN_POINTER_CONST);
    tn_value code = tn_bit_cast(b, pointer, tn_load(b, field(b, values[0], "code")));
    if (!is_last) return tn_call_indirect(b, code, values, 1 + arity);
    tn_tail_call_indirect(b, code, values, 1 + arity);
    return unreached(b);
}

/* (if condition then else) */
static tn_value choice(Function *f, bool is_last) {
    tn_builder *b = f->b;
    tn_block arms[] = {tn_block_new(b), tn_block_new(b)}, join = tn_block_new_with(b, &w.value, 1);
    tn_value condition = expression(f, false);
    tn_branch(b, tn_compare(b, TN_NE, condition, nil(b)), arms[0], arms[1]);
    for (int i = 0; i < 2; i++) {
        tn_position(b, arms[i]);
        tn_jump_with(b, join, TN_VALUES(expression(f, is_last)));
    }
    tn_position(b, join);
    return tn_block_param(b, join, 0);
}

static tn_value with_variable(Function *f, Word name, tn_value value, bool is_last) {
    bind(f, name, value);
    tn_value result = expression(f, is_last);
    f->variables.count--;
    return result;
}

/* (let name value body) */
static tn_value let(Function *f, bool is_last) {
    Word name = take_name();
    return with_variable(f, name, expression(f, false), is_last);
}

/* (try body name handler) */
static tn_value attempt(Function *f, bool is_last) {
    tn_builder *b = f->b;
    tn_block outer = tn_current_handler(b), caught = tn_catch_new(b, w.value);
    tn_block join = tn_block_new_with(b, &w.value, 1);
    tn_set_handler(b, caught);
    tn_jump_with(b, join, TN_VALUES(expression(f, false)));
    tn_set_handler(b, outer);
    tn_position(b, caught);
    tn_value handled = with_variable(f, take_name(), tn_block_param(b, caught, 0), is_last);
    tn_jump_with(b, join, &handled, 1);
    tn_position(b, join);
    return tn_block_param(b, join, 0);
}

/* ---- Expressions ---- */

static tn_value binary(Function *f, char operation) {
    tn_builder *b = f->b;
    tn_value x = expression(f, false), y = expression(f, false),
             truth = from_number(b, integer(b, 1));
    if (operation == 'c') return new_object(b, PAIR, TN_VALUES(x, y));
    if (operation == '=') return tn_select(b, tn_compare(b, TN_EQ, x, y), truth, nil(b));
    x = to_number(b, x), y = to_number(b, y);
    if (operation == '<') return tn_select(b, tn_compare(b, TN_LT, x, y), truth, nil(b));
    return from_number(b, (operation == '+'   ? tn_add
                           : operation == '-' ? tn_sub
                                              : tn_mul)(b, x, y));
}

static tn_value part_of_pair(Function *f, int index) {
    tn_value pair = expression(f, false);
    check_arity(f->b, pair, PAIR, "not a pair");
    return tn_load(f->b, item(f->b, pair, index));
}

/* (define name value) */
static tn_value define(Function *f) {
    Word name = take_name();
    int index = find_name(&w.globals, name);
    if (index < 0) index = add_name(&w.globals, name);
    tn_store(f->b, global(f->b, index), expression(f, false));
    return nil(f->b);
}

static tn_value form(Function *f, bool is_last) {
    static const char *const binaries[] = {"+", "-", "*", "<", "=", "cons"};
    for (size_t i = 0; i < sizeof binaries / sizeof *binaries; i++)
        if (accept(binaries[i])) return binary(f, binaries[i][0]);
    if (accept("head")) return part_of_pair(f, 0);
    if (accept("tail")) return part_of_pair(f, 1);
    if (accept("define")) return define(f);
    if (accept("fn")) return closure(f);
    if (accept("if")) return choice(f, is_last);
    if (accept("let")) return let(f, is_last);
    if (accept("try")) return attempt(f, is_last);
    if (accept("throw")) {
        tn_throw(f->b, expression(f, false));
        return unreached(f->b);
    }
    if (!accept("print")) return call(f, is_last);
    tn_value printed = expression(f, false);
    tn_call(f->b, tn_find_or_declare(w.m, "print", w.print), &printed, 1);
    return nil(f->b);
}

static tn_value expression(Function *f, bool is_last) {
    tn_set_location(f->b, w.at);
    if (accept("nil")) return nil(f->b);
    if (accept("(")) {
        if (++w.nesting > DEEPEST_NESTING) fail("nested too deeply at", w.word.text);
        tn_value value = form(f, is_last);
        w.nesting--;
        expect(")");
        return value;
    }
    Word word = take_name();
    char *end;
    errno = 0;
    int64_t number = strtoll(word.text, &end, 10);
    if (*end) return variable(f, word);
    if (errno) fail("too large a number:", word.text);
    return from_number(f->b, integer(f->b, number));
}

/* ---- Running ---- */

static void define_types(void) {
    tn_context *cx = w.cx;
    tn_type object = tn_record(cx, TN_KIND_STRUCT, "Object",
                               TN_OPTIONS(tn_record_options, .layout = TN_LAYOUT_C));
    w.value = tn_pointer(cx, object, TN_POINTER_MANAGED | TN_POINTER_ALLOW_ZERO);
    w.integer = tn_isize(cx);
    w.code = tn_pointer(cx, tn_void(cx), TN_POINTER_ALLOW_ZERO);
    tn_add_field(cx, object, "arity", w.integer, NULL);
    tn_add_field(cx, object, "count", w.integer, NULL);
    tn_add_field(cx, object, "code", w.code, NULL);
    tn_add_field(cx, object, "items", tn_array(cx, w.value, 0), NULL);
    tn_finish_record(cx, object);
    w.allocate = TN_SIGNATURE(cx, w.value, w.integer, w.integer);
    w.print = TN_SIGNATURE(cx, tn_void(cx), w.value);
    w.all_globals = tn_array(cx, w.value, MOST_NAMES);
}

/* Each expression at the top is a module. Its code is kept, for closures may outlive it. */
static bool run_expression(tn_jit *jit, unsigned number) {
    static Function top;
    char name[32];
    snprintf(name, sizeof name, "top%u", number);
    tn_type signature = TN_SIGNATURE(w.cx, tn_void(w.cx));
    w.m = tn_module_new(w.cx, name);
    tn_declare_global(w.m, "globals", w.all_globals, 0);
    top.b = tn_begin(w.m, tn_declare(w.m, name, signature));
    expression(&top, false);
    tn_return_void(top.b);
    tn_end(top.b);
    tn_code_keep(tn_jit_add(jit, w.m));
    tn_module_release(w.m);
    tn_function_pointer run = tn_jit_function(jit, name, signature);
    if (!run) fail("Tenon says:", tn_context_error(w.cx)->message);

    tn_guard guard;
    TN_GUARDED(&guard, run)();
    if (guard.problem.status == TN_STATUS_PANIC) fprintf(stderr, "%s\n", guard.problem.message);
    return guard.problem.status == TN_STATUS_OK;
}

static bool take_option(const char *word, tn_compile_options *options) {
    static const char *const levels[] = {"-O0", "-O1", "-O2", "-O3", "-Os"};
    for (int level = TN_O0; level <= TN_OS; level++) {
        if (strcmp(word, levels[level]) != 0) continue;
        options->optimization = level;
        options->backend = TN_BACKEND_LLVM;
        return true;
    }
    return heap.is_stressed = strcmp(word, "--stress") == 0;
}

int main(int count, char **words) {
    tn_compile_options options = {.size = sizeof options};
    for (int i = 1; i < count; i++)
        if (!take_option(words[i], &options))
            return fputs("usage: wedge [--stress] [-O0 | -O1 | -O2 | -O3 | -Os] < FILE\n", stderr),
                   2;
    setvbuf(stdout, NULL, _IONBF, 0); /* so that errors keep their place among the results */

    w.cx = tn_context_new(NULL);
    w.at = (tn_location){tn_source_file(w.cx, "input"), 1, 1};
    define_types();
    tn_jit *jit = tn_jit_new(w.cx, &options);
    tn_jit_define_function(jit, "allocate", w.allocate, (tn_function_pointer)allocate);
    tn_jit_define_function(jit, "print", w.print, (tn_function_pointer)print);
    tn_jit_define_global(jit, "globals", w.all_globals, heap.globals);

    take();
    accept("\uFEFF"); /* some editors put a byte-order mark first */
    bool succeeded = true;
    for (unsigned number = 0; succeeded && w.word.text[0]; number++)
        succeeded = run_expression(jit, number);
    tn_jit_release(jit);
    tn_context_release(w.cx);
    free(heap.start);
    return !succeeded;
}
