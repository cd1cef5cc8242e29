/* Peg: a small language with structs, functions and a REPL. docs/tutorial.md walks through it.
 *
 *   peg               reads from standard input, and runs each item as it ends
 *   peg FILE OUTPUT   compiles the file to an executable with debug information
 *
 * There is no syntax tree and no type checker. The parser calls Tenon as it reads, and Tenon checks
 * the types. */
#include <ctype.h>
#include <errno.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tenon/guard.h>
#include <tenon/tenon.h>

enum { LONGEST_WORD = 63, MOST_NAMES = 1024, MOST_ITEMS = 32, DEEPEST_NESTING = 200 };

typedef struct Token {
    char text[LONGEST_WORD + 2]; /* empty at the end of the input; a longer word shows as one */
    tn_location at;
} Token;

typedef struct Name {
    Token token;
    tn_type type;   /* a type, or a function's signature */
    tn_place place; /* or else a variable */
} Name;

typedef struct Peg {
    const char *next; /* the text after `token` */
    tn_location at;   /* of `next` */
    Token token;
    int nesting;
    jmp_buf on_error;

    Name names[MOST_NAMES]; /* a stack; the newest wins */
    int name_count;

    tn_context *cx;
    tn_module *m;
    tn_builder *b;
    tn_jit *jit;
    tn_code *running; /* the REPL's statement */
} Peg;

/* ---- Errors ---- */

static _Noreturn void fail(Peg *p, const Token *token, const char *problem) {
    fprintf(stderr, "%s:%u:%u: %s '%s'\n", tn_source_path(p->cx, token->at.file), token->at.line,
            token->at.column, problem, token->text[0] ? token->text : "the end");
    longjmp(p->on_error, 1);
}

/* Tenon keeps its first error and ignores the calls after it, so asking now and then is enough. */
static void check(Peg *p) {
    const tn_error *error = tn_context_error(p->cx);
    if (!error) return;
    fprintf(stderr, "%s\n", error->message);
    longjmp(p->on_error, 1);
}

/* ---- Tokens ---- */

static void skip(Peg *p, size_t count) {
    for (; count > 0; count--) {
        p->at.column++;
        if (*p->next++ == '\n') p->at = (tn_location){p->at.file, p->at.line + 1, 1};
    }
}

static size_t token_length(const unsigned char *text) {
    int joiner = isdigit(*text) ? '.' : '_';
    size_t length = 0;
    while (isalnum(text[length]) || text[length] == joiner || text[length] > 127) length++;
    if (length > 0 || !*text) return length;
    return strchr("=!<>", *text) && text[1] == '=' ? 2 : 1;
}

/* Returns the current token, and moves to the next. */
static Token take(Peg *p) {
    Token taken = p->token;
    if (strlen(taken.text) > LONGEST_WORD) fail(p, &taken, "too long a word:");
    while (isspace((unsigned char)*p->next) || *p->next == '#')
        skip(p, *p->next == '#' ? strcspn(p->next, "\n") : 1);
    size_t length = token_length((const unsigned char *)p->next);
    p->token.at = p->at;
    snprintf(p->token.text, sizeof p->token.text, "%.*s", (int)length, p->next);
    skip(p, length);
    return taken;
}

/* Some editors put a byte-order mark first. */
static void start_reading(Peg *p, const char *text) {
    p->next = strncmp(text, "\uFEFF", 3) == 0 ? text + 3 : text;
    p->token.text[0] = '\0';
    p->nesting = 0;
    take(p);
}

static bool is(const Peg *p, const char *text) {
    return strcmp(p->token.text, text) == 0;
}

static bool accept(Peg *p, const char *text) {
    return is(p, text) && (take(p), true);
}

static void expect(Peg *p, const char *text) {
    char problem[32];
    snprintf(problem, sizeof problem, "expected '%s' before", text);
    if (!accept(p, text)) fail(p, &p->token, problem);
}

/* Whether a list with commas has an item after the `count` that were read. */
static bool has_item(Peg *p, size_t count, const char *end) {
    if (accept(p, end)) return false;
    if (count == MOST_ITEMS) fail(p, &p->token, "too many items at");
    if (count > 0) expect(p, ",");
    return true;
}

static void descend(Peg *p) {
    if (++p->nesting > DEEPEST_NESTING) fail(p, &p->token, "too deeply nested at");
}

/* ---- Names ---- */

static Token word(Peg *p) {
    if (!isalpha((unsigned char)p->token.text[0])) fail(p, &p->token, "expected a name before");
    return take(p);
}

static void define(Peg *p, Name name) {
    if (p->name_count == MOST_NAMES) fail(p, &name.token, "too many names at");
    p->names[p->name_count++] = name;
}

static const Name *look_up(Peg *p, const Token *token) {
    for (int i = p->name_count - 1; i >= 0; i--)
        if (strcmp(p->names[i].token.text, token->text) == 0) return &p->names[i];
    fail(p, token, "unknown name");
}

/* ": Type" */
static tn_type annotation(Peg *p) {
    expect(p, ":");
    Token token = word(p);
    const Name *name = look_up(p, &token);
    if (name->place.owner || tn_kind_of(p->cx, name->type) == TN_KIND_FUNCTION)
        fail(p, &token, "not a type:");
    return name->type;
}

/* One that this module does not define is an import. The prefix keeps C's names apart. */
static tn_func function_named(Peg *p, const Token *name, tn_type signature) {
    char symbol[sizeof "peg_" + sizeof name->text];
    snprintf(symbol, sizeof symbol, "peg_%s", name->text);
    return tn_find_or_declare(p->m, symbol, signature);
}

/* ---- Expressions ---- */

static tn_value expression(Peg *p, int least_precedence);

static tn_value number(Peg *p) {
    Token token = take(p);
    char *end;
    errno = 0;
    bool is_float = strchr(token.text, '.');
    tn_set_location(p->b, token.at);
    tn_value value = is_float
                         ? tn_float_value(p->b, tn_float(p->cx, 64), strtod(token.text, &end))
                         : tn_uint_value(p->b, tn_int(p->cx, 64), strtoull(token.text, &end, 10));
    if (*end || errno) fail(p, &token, "not a number that Peg can hold:");
    return value;
}

/* `f(1, 2)` calls a function, `Vec(1.0, 2.0)` makes a struct, and `float(1)` converts. */
static tn_value call(Peg *p, const Token *token, tn_type type) {
    tn_value arguments[MOST_ITEMS];
    size_t count = 0;
    expect(p, "(");
    for (; has_item(p, count, ")"); count++) arguments[count] = expression(p, 0);
    tn_set_location(p->b, token->at);
    tn_kind kind = tn_kind_of(p->cx, type);
    if (kind == TN_KIND_FUNCTION)
        return tn_call(p->b, function_named(p, token, type), arguments, count);
    if (kind == TN_KIND_STRUCT || count != 1)
        return tn_make_aggregate(p->b, type, arguments, count);
    return tn_cast(p->b, TN_CHECKED, type, arguments[0]);
}

/* A variable or a call, and any fields of it. A call's place is const, so it cannot be assigned. */
static tn_place place(Peg *p) {
    Token token = word(p);
    const Name *name = look_up(p, &token);
    tn_place whole =
        name->place.owner ? name->place : tn_value_place(p->b, call(p, &token, name->type));
    while (accept(p, ".")) {
        Token field = word(p);
        tn_set_location(p->b, field.at);
        whole = tn_field(p->b, whole, field.text);
    }
    return whole;
}

static tn_value operand(Peg *p) {
    if (isdigit((unsigned char)p->token.text[0])) return number(p);
    if (accept(p, "-")) return tn_negate(p->b, TN_CHECKED, expression(p, 4));
    if (!accept(p, "(")) return tn_load(p->b, place(p));
    tn_value inner = expression(p, 0);
    expect(p, ")");
    return inner;
}

typedef struct Operator {
    const char *text;
    int precedence; /* 1 for a comparison */
    int code;       /* a tn_comparison or a tn_op */
} Operator;

static const Operator *current_operator(const Peg *p) {
    static const Operator operators[] = {{"==", 1, TN_EQ}, {"!=", 1, TN_NE}, {"<", 1, TN_LT},
                                         {"<=", 1, TN_LE}, {">", 1, TN_GT},  {">=", 1, TN_GE},
                                         {"+", 2, TN_ADD}, {"-", 2, TN_SUB}, {"*", 3, TN_MUL},
                                         {"/", 3, TN_DIV}, {"%", 3, TN_REM}};
    for (size_t i = 0; i < sizeof operators / sizeof *operators; i++)
        if (is(p, operators[i].text)) return &operators[i];
    return NULL;
}

static tn_value expression(Peg *p, int least_precedence) {
    descend(p);
    tn_value left = operand(p);
    for (const Operator *op; (op = current_operator(p)) && op->precedence >= least_precedence;) {
        tn_location at = take(p).at;
        tn_value right = expression(p, op->precedence + 1);
        tn_set_location(p->b, at);
        left = op->precedence == 1 ? tn_compare(p->b, op->code, left, right)
                                   : tn_binary(p->b, op->code, TN_CHECKED, left, right);
    }
    p->nesting--;
    return left;
}

/* ---- Statements ---- */

static void statement(Peg *p);

static void variable(Peg *p, const Token *name, tn_value value) {
    tn_place slot = tn_local(p->b, tn_value_type(p->b, value), name->text);
    tn_store(p->b, slot, value);
    define(p, (Name){*name, .place = slot});
}

static void block(Peg *p) {
    int outer_names = p->name_count;
    descend(p);
    expect(p, "{");
    tn_scope_begin(p->b);
    while (!accept(p, "}")) statement(p);
    tn_scope_end(p->b);
    p->nesting--;
    p->name_count = outer_names;
}

/* "condition { ... }". The block goes on to `after`, and the builder to the other case. */
static void guarded_block(Peg *p, tn_block after) {
    tn_block if_true = tn_block_new(p->b), if_false = tn_block_new(p->b);
    tn_branch(p->b, expression(p, 0), if_true, if_false);
    tn_position(p->b, if_true);
    block(p);
    tn_jump(p->b, after);
    tn_position(p->b, if_false);
}

static void if_statement(Peg *p) {
    tn_block after = tn_block_new(p->b);
    guarded_block(p, after);
    if (accept(p, "else")) block(p);
    tn_jump(p->b, after);
    tn_position(p->b, after);
}

static void while_statement(Peg *p) {
    tn_block test = tn_block_new(p->b);
    tn_jump(p->b, test);
    tn_position(p->b, test);
    guarded_block(p, test);
}

static void simple_statement(Peg *p) {
    if (accept(p, "let")) {
        Token name = word(p);
        expect(p, "=");
        variable(p, &name, expression(p, 0));
    } else if (accept(p, "print")) {
        tn_print_line(p->b, expression(p, 0));
    } else if (accept(p, "return")) {
        tn_return(p->b, is(p, ";") ? tn_void_value(p->b) : expression(p, 0));
        tn_position(p->b, tn_block_new(p->b)); /* nothing reaches it, so Tenon leaves it out */
    } else {
        tn_place target = place(p);
        if (accept(p, "=")) tn_store(p->b, target, expression(p, 0));
    }
    expect(p, ";");
}

static void statement(Peg *p) {
    tn_set_location(p->b, p->token.at);
    if (accept(p, "if"))
        if_statement(p);
    else if (accept(p, "while"))
        while_statement(p);
    else if (is(p, "{"))
        block(p);
    else
        simple_statement(p);
    check(p);
}

/* ---- Declarations ---- */

/* "name: Type, name: Type" up to `end`. Returns how many there are. */
static size_t typed_names(Peg *p, const char *end, Token *names, tn_type *types) {
    size_t count = 0;
    for (; has_item(p, count, end); count++) {
        names[count] = word(p);
        types[count] = annotation(p);
    }
    return count;
}

static void struct_declaration(Peg *p) {
    Token name = word(p), fields[MOST_ITEMS];
    tn_type types[MOST_ITEMS];
    expect(p, "{");
    size_t count = typed_names(p, "}", fields, types);
    tn_type record = tn_record(p->cx, TN_KIND_STRUCT, name.text,
                               TN_OPTIONS(tn_record_options, .location = name.at));
    for (size_t i = 0; i < count; i++) tn_add_field(p->cx, record, fields[i].text, types[i], NULL);
    tn_finish_record(p->cx, record);
    define(p, (Name){name, .type = record});
}

static void function_declaration(Peg *p, uint32_t attributes) {
    Token name = word(p), parameters[MOST_ITEMS];
    tn_type types[MOST_ITEMS];
    expect(p, "(");
    size_t count = typed_names(p, ")", parameters, types);
    bool has_result = is(p, ":");
    tn_type signature =
        tn_signature(p->cx, has_result ? annotation(p) : tn_void(p->cx), types, count, 0);
    define(p, (Name){name, .type = signature});

    tn_func function = function_named(p, &name, signature);
    tn_add_attributes(p->m, function, attributes);
    tn_set_source(p->m, function.symbol, name.text, name.at);
    p->b = tn_begin(p->m, function);
    tn_set_location(p->b, name.at);
    int outer_names = p->name_count;
    for (uint32_t i = 0; i < count; i++) variable(p, &parameters[i], tn_param(p->b, i));
    block(p);
    p->name_count = outer_names;
    if (has_result)
        tn_panic(p->b, "the function ended without a result");
    else
        tn_return_void(p->b);
    tn_end(p->b);
}

/* False if what comes next is a statement. */
static bool declaration(Peg *p, uint32_t attributes) {
    if (accept(p, "struct"))
        struct_declaration(p);
    else if (accept(p, "fn"))
        function_declaration(p, attributes);
    else
        return false;
    check(p);
    return true;
}

/* Statements outside any function become one that has no parameters and no result. */
static void begin_script(Peg *p) {
    tn_func script = tn_declare(p->m, "peg script", TN_SIGNATURE(p->cx, tn_void(p->cx)));
    tn_set_source(p->m, script.symbol, "script", p->token.at);
    p->b = tn_begin(p->m, script);
}

static void script_statement(Peg *p) {
    if (is(p, "let")) fail(p, &p->token, "a block must enclose");
    statement(p);
}

/* ---- The REPL: a module for each item ---- */

/* An overflow or a division by zero ends the statement, and not the REPL. */
static void run_script(Peg *p) {
    tn_type signature = TN_SIGNATURE(p->cx, tn_void(p->cx));
    tn_guard guard;
    TN_GUARDED(&guard, tn_code_function(p->running, "peg script", signature))();
    if (guard.problem.status == TN_STATUS_OK) return;
    fprintf(stderr, "%s\n", guard.problem.message);
    longjmp(p->on_error, 1);
}

static void run_item(Peg *p) {
    if (declaration(p, TN_FUNC_REPLACEABLE)) {
        tn_code_keep(tn_jit_add(p->jit, p->m));
    } else {
        begin_script(p);
        script_statement(p);
        tn_return_void(p->b);
        tn_end(p->b);
        p->running = tn_jit_add(p->jit, p->m);
    }
    check(p);
    if (p->running) run_script(p);
}

/* After an error all is as it was before the item, and the rest of the text is skipped. */
static void try_item(Peg *p) {
    int good_names = p->name_count;
    p->m = tn_module_new(p->cx, "item");
    if (setjmp(p->on_error) == 0) {
        run_item(p);
    } else {
        tn_clear_error(p->cx);
        p->name_count = good_names;
        skip(p, strlen(p->next));
        start_reading(p, "");
    }
    tn_code_release(p->running);
    p->running = NULL;
    tn_module_release(p->m);
}

/* Reads all of the input, or lines until the braces are closed. Free the text. */
static char *read_text(bool wants_all) {
    size_t length = 0, room = 256;
    char *text = calloc(room, 1);
    bool in_comment = false;
    for (int c, open = 0; text && (c = getchar()) != EOF;) {
        text[length++] = (char)(c ? c : '?'); /* a zero would end the text in silence */
        /* NOLINTNEXTLINE(bugprone-suspicious-realloc-usage): a failure ends the program */
        if (length == room) text = realloc(text, room *= 2);
        in_comment = c == '#' || (in_comment && c != '\n');
        if (!in_comment) open += (c == '{') - (c == '}');
        if (c == '\n' && open <= 0 && !wants_all) break;
    }
    if (!text) fputs("out of memory\n", stderr), exit(1);
    text[length] = '\0';
    return text;
}

static bool run_repl(Peg *p) {
    p->jit = tn_jit_new(p->cx, NULL);
    while (!feof(stdin) && !ferror(stdin)) {
        char *text = read_text(false);
        for (start_reading(p, text); !is(p, "");) try_item(p);
        free(text);
    }
    tn_jit_release(p->jit);
    return !ferror(stdin);
}

/* ---- The compiler: one module for the whole file ---- */

static bool compile(Peg *p, const char *text, const char *output) {
    if (setjmp(p->on_error)) return false;
    start_reading(p, text);
    begin_script(p);
    tn_builder *script = p->b; /* it stays open while the functions are built */
    for (; !is(p, ""); p->b = script)
        if (!declaration(p, 0)) script_statement(p);
    tn_return_void(script);
    tn_end(script);

    tn_type c_int = tn_c(p->cx, TN_C_INT);
    tn_builder *b = tn_begin(p->m, tn_declare(p->m, "main", TN_SIGNATURE(p->cx, c_int)));
    tn_call(b, tn_find_func(p->m, "peg script"), NULL, 0);
    tn_return(b, tn_int_value(b, c_int, 0));
    tn_end(b);
    tn_emit(p->m, TN_FORMAT_EXECUTABLE, output, TN_OPTIONS(tn_compile_options, .debug_info = true),
            NULL);
    check(p);
    return true;
}

static bool run_compiler(Peg *p, const char *input, const char *output) {
    char *text = freopen(input, "r", stdin) ? read_text(true) : NULL;
    p->m = tn_module_new(p->cx, "program");
    bool succeeded = text && !ferror(stdin) ? compile(p, text, output) : (perror(input), false);
    tn_module_release(p->m);
    free(text);
    return succeeded;
}

int main(int count, char **words) {
    bool compiles = count == 3 && strcmp(words[1], words[2]) != 0;
    if (count > 1 && !compiles) return fputs("usage: peg [FILE OUTPUT]\n", stderr), 2;
    setvbuf(stdout, NULL, _IONBF, 0); /* so that errors keep their place among the results */

    static Peg peg;
    Peg *p = &peg;
    p->cx = tn_context_new(NULL);
    p->at = (tn_location){tn_source_file(p->cx, compiles ? words[1] : "input"), 1, 1};
    define(p, (Name){{.text = "int"}, .type = tn_int(p->cx, 64)});
    define(p, (Name){{.text = "float"}, .type = tn_float(p->cx, 64)});
    define(p, (Name){{.text = "bool"}, .type = tn_bool(p->cx)});

    bool succeeded = compiles ? run_compiler(p, words[1], words[2]) : run_repl(p);
    tn_context_release(p->cx);
    return !succeeded;
}
