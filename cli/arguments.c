/* Reads the command line, and checks that its parts go together. */
#include "cli/arguments.h"

#include "base/heap.h"
#include "cli/terminal.h"

#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* getopt's number for a word that is no option, then ours for the options that have no letter. */
enum {
    OPERAND = 1,
    OPTION_BACKEND = UCHAR_MAX + 1,
    OPTION_CACHE,
    OPTION_CPU,
    OPTION_DEBUG_FOLDER,
    OPTION_EMIT,
    OPTION_ENTRY,
    OPTION_FEATURES,
    OPTION_FILTER,
    OPTION_JSON,
    OPTION_KEEP_FRAME_POINTERS,
    OPTION_NO_SAFETY,
    OPTION_SEPARATE_SECTIONS,
    OPTION_SKIP_PASS,
    OPTION_SHOW_PASS,
    OPTION_STATIC,
    OPTION_SYNTAX_ONLY,
    OPTION_TARGET,
    OPTION_TIERED,
    OPTION_TIME_REPORT,
    OPTION_VERSION,
    OPTION_WATCH,
};

static const char short_options[] = "-:ghj:l:o:L:M::O::";

static const struct option long_options[] = {
    {"backend", required_argument, NULL, OPTION_BACKEND},
    {"cache", required_argument, NULL, OPTION_CACHE},
    {"cpu", required_argument, NULL, OPTION_CPU},
    {"debug-folder", required_argument, NULL, OPTION_DEBUG_FOLDER},
    {"emit", required_argument, NULL, OPTION_EMIT},
    {"entry", required_argument, NULL, OPTION_ENTRY},
    {"features", required_argument, NULL, OPTION_FEATURES},
    {"filter", required_argument, NULL, OPTION_FILTER},
    {"help", no_argument, NULL, 'h'},
    {"json", no_argument, NULL, OPTION_JSON},
    {"keep-frame-pointers", no_argument, NULL, OPTION_KEEP_FRAME_POINTERS},
    {"no-safety", no_argument, NULL, OPTION_NO_SAFETY},
    {"skip-pass", required_argument, NULL, OPTION_SKIP_PASS},
    {"show-pass", required_argument, NULL, OPTION_SHOW_PASS},
    {"separate-sections", no_argument, NULL, OPTION_SEPARATE_SECTIONS},
    {"static", no_argument, NULL, OPTION_STATIC},
    {"syntax-only", no_argument, NULL, OPTION_SYNTAX_ONLY},
    {"target", required_argument, NULL, OPTION_TARGET},
    {"tiered", no_argument, NULL, OPTION_TIERED},
    {"time-report", no_argument, NULL, OPTION_TIME_REPORT},
    {"version", no_argument, NULL, OPTION_VERSION},
    {"watch", no_argument, NULL, OPTION_WATCH},
    {0},
};

/* Each list is in the order of its enumeration, and ends with NULL. */
static const char *const action_names[] = {"run",     "build",   "test", "check",   "layout", "abi",
                                           "inspect", "targets", "help", "version", NULL};
static const char *const emit_names[] = {"exe", "obj",    "shared", "asm", "llvm",
                                         "ir",  "header", "module", NULL};
static const char *const level_names[] = {"0", "1", "2", "3", "s", NULL};
static const char *const backend_names[] = {"llvm", "direct", NULL};

typedef struct Reader {
    Arguments *arguments;
    int count;
    char **words;
    Words operands;          /* the command's name and the file among them */
    size_t own_operands;     /* how many came before a "--" */
    bool has_emit, is_query; /* the second is --help or --version */
} Reader;

static bool choose(const char *const *names, const char *word, const char *what, int *choice) {
    char list[128] = "";
    for (*choice = 0; names[*choice]; ++*choice) {
        if (strcmp(names[*choice], word) == 0) return true;
        size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, "%s%s", *choice ? ", " : "", names[*choice]);
    }
    return complain("unknown %s '%s'; the choices are %s", what, word, list);
}

static void add_word(Words *words, const char *word) {
    words->items[words->count++] = word;
}

static bool read_thread_count(const char *word, uint32_t *threads) {
    char *end;
    long number = strtol(word, &end, 10);
    if (*end || number < 1) return complain("-j takes a number from 1 up, not '%s'", word);
    *threads = number > INT_MAX ? INT_MAX : (uint32_t)number;
    return true;
}

/* To getopt, -MF is the option M with a value that begins with F. */
static bool read_depfile(Reader *reader, const char *value) {
    if (value[0] != 'F') return complain("unknown option '-M%s'", value);
    if (!value[1] && optind == reader->count) return complain("'-MF' needs a value");
    reader->arguments->depfile = value[1] ? value + 1 : reader->words[optind++];
    return true;
}

static bool read_choice(Reader *reader, int option, const char *value) {
    Arguments *arguments = reader->arguments;
    int choice;
    if (option == 'O') {
        if (!choose(level_names, value, "optimisation level", &choice)) return false;
        arguments->compile.optimization = (tn_optimization)choice;
    } else if (option == OPTION_BACKEND) {
        if (!choose(backend_names, value, "back end", &choice)) return false;
        arguments->compile.backend = (tn_backend)(TN_BACKEND_LLVM + choice);
    } else {
        if (!choose(emit_names, value, "kind of output", &choice)) return false;
        arguments->emit = (Emit)choice;
        reader->has_emit = true;
    }
    return true;
}

static bool read_option(Reader *reader, int option, const char *value) {
    Arguments *arguments = reader->arguments;
    switch (option) {
    case OPERAND: add_word(&reader->operands, value); break;
    case 'g': arguments->compile.debug_info = true; break;
    case 'j': return read_thread_count(value, &arguments->compile.threads);
    case 'l': add_word(&arguments->libraries, value); break;
    case 'o': arguments->output = value; break;
    case 'L': add_word(&arguments->library_folders, value); break;
    case 'M': return read_depfile(reader, value);
    case OPTION_CACHE: arguments->cache = value; break;
    case OPTION_CPU: arguments->cpu = value; break;
    case OPTION_DEBUG_FOLDER: arguments->compile.debug_folder = value; break;
    case OPTION_ENTRY: arguments->entry = value; break;
    case OPTION_FEATURES: arguments->features = value; break;
    case OPTION_FILTER: arguments->filter = value; break;
    case OPTION_JSON: arguments->json = true; break;
    case OPTION_KEEP_FRAME_POINTERS: arguments->compile.keep_frame_pointers = true; break;
    case OPTION_NO_SAFETY: arguments->no_safety = true; break;
    case OPTION_SKIP_PASS: arguments->compile.skipped_passes = value; break;
    case OPTION_SHOW_PASS: arguments->compile.shown_passes = value; break;
    case OPTION_SEPARATE_SECTIONS: arguments->compile.separate_sections = true; break;
    case OPTION_STATIC: arguments->link_statically = true; break;
    case OPTION_SYNTAX_ONLY: arguments->syntax_only = true; break;
    case OPTION_TARGET: arguments->target = value; break;
    case OPTION_TIERED: arguments->tiered = true; break;
    case OPTION_TIME_REPORT: arguments->time_report = true; break;
    case OPTION_WATCH: arguments->watch = true; break;
    case 'h':
    case OPTION_VERSION:
        arguments->action = option == 'h' ? ACTION_HELP : ACTION_VERSION;
        reader->is_query = true;
        break;
    default: return read_choice(reader, option, value);
    }
    return true;
}

/* getopt takes any unique beginning of a name, which a later option could make ambiguous. */
static bool is_abbreviated(const char *word) {
    if (strncmp(word, "--", 2) != 0) return false;
    size_t length = strcspn(word += 2, "=");
    for (const struct option *option = long_options; option->name; option++)
        if (strlen(option->name) == length && strncmp(option->name, word, length) == 0)
            return false;
    return true;
}

static bool read_words(Reader *reader) {
    for (int at = optind, option; (option = getopt_long(reader->count, reader->words, short_options,
                                                        long_options, NULL)) >= 0;
         at = optind) {
        if (option == '?' || is_abbreviated(reader->words[at]))
            return complain("unknown option '%s'", reader->words[at]);
        bool is_empty = optarg && !optarg[0] && option != OPERAND && option != OPTION_FILTER;
        if (option == ':' || is_empty) return complain("'%s' needs a value", reader->words[at]);
        if (!read_option(reader, option, optarg ? optarg : "")) return false;
    }
    reader->own_operands = reader->operands.count;
    while (optind < reader->count) add_word(&reader->operands, reader->words[optind++]);
    return true;
}

static bool has_suffix(const char *path, const char *one, const char *other) {
    const char *suffix = strrchr(path, '.');
    return suffix && (strcasecmp(suffix, one) == 0 || strcasecmp(suffix, other) == 0);
}

static bool is_saved_module(const char *path) {
    return has_suffix(path, ".tnm", ".tnm");
}

static InputKind input_kind(const char *path, Action action) {
    if (has_suffix(path, ".bc", ".ll")) return INPUT_LLVM;
    if (is_saved_module(path)) return INPUT_MODULE;
    return action == ACTION_RUN && has_suffix(path, ".o", ".obj") ? INPUT_OBJECT : INPUT_SOURCE;
}

/* Takes them out of the operands from `first` on. A program's own words stay. */
static void take_modules(Reader *reader, size_t first) {
    Words *operands = &reader->operands;
    size_t kept = first, own = reader->own_operands;
    for (size_t i = first; i < operands->count; i++) {
        if (i < own && is_saved_module(operands->items[i])) {
            add_word(&reader->arguments->modules, operands->items[i]);
            reader->own_operands--;
        } else {
            operands->items[kept++] = operands->items[i];
        }
    }
    operands->count = kept;
}

static bool read_operands(Reader *reader) {
    Arguments *arguments = reader->arguments;
    const Words *operands = &reader->operands;
    int choice;
    if (operands->count == 0) return complain("no command was given");
    if (!choose(action_names, operands->items[0], "command", &choice)) return false;
    Action action = arguments->action = (Action)choice;

    size_t next = 1;
    if (action < ACTION_TARGETS) {
        if (operands->count == 1) return complain("'%s' needs a file", action_names[action]);
        arguments->file = operands->items[next++];
        if (action != ACTION_INSPECT) arguments->input = input_kind(arguments->file, action);
        if (action == ACTION_BUILD || (action == ACTION_RUN && arguments->input != INPUT_OBJECT))
            take_modules(reader, next);
    }
    bool takes_more = action == ACTION_BUILD || action == ACTION_LAYOUT || action == ACTION_ABI ||
                      action == ACTION_HELP || (action == ACTION_INSPECT && operands->count == 3) ||
                      (action == ACTION_RUN && reader->own_operands <= next);
    if (next < operands->count && !takes_more)
        return complain("unexpected argument '%s'%s",
                        operands->items[next + (action == ACTION_INSPECT)],
                        action == ACTION_RUN ? "; the program's own go after '--'" : "");
    while (next < operands->count) add_word(&arguments->operands, operands->items[next++]);
    return true;
}

static bool check_link_inputs(const Words *inputs) {
    for (size_t i = 0; i < inputs->count; i++) {
        if (has_suffix(inputs->items[i], ".bc", ".ll"))
            return complain("'%s' is LLVM IR, which only the first file may be", inputs->items[i]);
        if (has_suffix(inputs->items[i], ".zig", ".tn"))
            return complain("'%s' is a second source file; @import it from the first",
                            inputs->items[i]);
    }
    return true;
}

static bool check_fit(const Reader *reader) {
    const Arguments *given = reader->arguments;
    bool builds = given->action == ACTION_BUILD;
    bool links = builds && (given->emit == EMIT_EXECUTABLE || given->emit == EMIT_SHARED);
    bool has_json = given->action >= ACTION_LAYOUT && given->action <= ACTION_INSPECT;
    bool runs = given->action == ACTION_RUN;
    const char *linking = "building an executable or a shared library";
    const char *loading = "building an executable or a shared library, and for 'run'";
    const struct {
        bool is_misplaced;
        const char *option, *place;
    } rules[] = {
        {given->output && !builds, "-o", "'build'"},
        {given->depfile && !builds, "-MF", "'build'"},
        {reader->has_emit && !builds, "--emit", "'build'"},
        {given->cache && (!runs || given->tiered), "--cache", "'run' without '--tiered'"},
        {given->entry && !builds, "--entry", "'build'"},
        {given->libraries.count && !links && !runs, "-l", loading},
        {given->library_folders.count && !links && !runs, "-L", loading},
        {given->input != INPUT_SOURCE && !builds && !runs && given->action != ACTION_CHECK,
         given->file, "'build', 'run' and 'check'"},
        {given->input != INPUT_SOURCE && given->syntax_only, "--syntax-only", "source files"},
        {builds && given->operands.count && !links, given->operands.items[0], linking},
        {given->tiered && !runs, "--tiered", "'run'"},
        {given->filter && given->action != ACTION_TEST, "--filter", "'test'"},
        {given->compile.shown_passes && given->emit != EMIT_IR, "--show-pass", "'--emit ir'"},
        {given->syntax_only && given->action != ACTION_CHECK, "--syntax-only", "'check'"},
        {given->watch && !builds && given->action != ACTION_TEST && given->action != ACTION_CHECK,
         "--watch", "'build', 'test' and 'check'"},
        {given->json && !has_json, "--json", "'layout', 'abi' and 'inspect'"},
    };
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (rules[i].is_misplaced)
            return complain("'%s' is only for %s", rules[i].option, rules[i].place);
    if (builds && !check_link_inputs(&given->operands)) return false;
    if (given->output && given->depfile && strcmp(given->output, given->depfile) == 0)
        return complain("'-o' and '-MF' both name '%s'", given->output);
    if (given->compile.backend == TN_BACKEND_DIRECT && emit_needs_llvm(given->emit))
        return complain("'--emit %s' needs the LLVM back end", emit_names[given->emit]);
    return !links || !given->output || strcmp(given->output, "-") != 0 ||
           complain("what is linked needs a file, so '-o -' cannot take it");
}

/* A JIT that writes a dump wants lines, which the front end gives only for debug information. */
static bool is_dumped_for_perf(const Arguments *arguments) {
    const char *wish = getenv("TENON_PERF");
    return (arguments->action == ACTION_RUN || arguments->action == ACTION_TEST) && wish &&
           strcmp(wish, "jitdump") == 0;
}

bool arguments_read(Arguments *arguments, int count, char **words) {
    /* Each of the five lists has room for every word, and a NULL after them. */
    size_t room = (size_t)count + 1;
    const char **lists = calloc(5 * room, sizeof *lists);
    *arguments = (Arguments){.compile.size = sizeof arguments->compile, .operands.items = lists};
    if (!lists) return complain("out of memory");
    arguments->libraries.items = lists + room;
    arguments->library_folders.items = lists + 2 * room;
    arguments->modules.items = lists + 4 * room;

    Reader reader = {arguments, count, words, .operands.items = lists + 3 * room};
    bool is_read =
        read_words(&reader) && (reader.is_query || (read_operands(&reader) && check_fit(&reader)));
    arguments->compile.debug_info |= is_dumped_for_perf(arguments);
    return is_read;
}

void arguments_free(Arguments *arguments) {
    free((void *)arguments->operands.items);
}
