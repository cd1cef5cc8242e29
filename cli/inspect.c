/* tenon inspect: prints a built library's table. The file is read, and none of its code runs. */
#include "cli/commands.h"
#include "cli/json.h"
#include "cli/terminal.h"
#include "tenon/runtime.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { DEFAULT_TEXT_SIZE = 128 };

static const char *kind_name(const tn_descriptor *type) {
    switch (type->kind) {
    case TN_KIND_ENUM: return "enum";
    case TN_KIND_STRUCT: return "struct";
    case TN_KIND_UNION: return "union";
    case TN_KIND_TAGGED_UNION: return "tagged union";
    default: return "opaque";
    }
}

static bool has_variants(const tn_descriptor *type) {
    return type->kind == TN_KIND_ENUM || type->kind == TN_KIND_TAGGED_UNION;
}

static void print_variant_value(const tn_descriptor *owner, const tn_field_descriptor *variant) {
    bool is_signed = owner->child && owner->child->flags & TN_TRAIT_SIGNED;
    __uint128_t value = (__uint128_t)variant->value_high << 64 | variant->value_low;
    tn_print_value(is_signed ? TN_DESCRIPTOR(__int128_t) : TN_DESCRIPTOR(__uint128_t), &value);
}

/* NULL for none. A file's descriptors are not trusted far, so only numbers and enums have a text.
 */
static const char *default_text(const tn_table *table, const tn_descriptor *owner, size_t index,
                                char text[DEFAULT_TEXT_SIZE]) {
    const tn_table_default *found = NULL;
    for (const tn_table_detail *at = table->details.ptr;
         at && at < table->details.ptr + table->details.len; at++)
        for (size_t i = 0; at->type == owner && i < at->defaults.len; i++)
            if (at->defaults.ptr[i].field == index) found = &at->defaults.ptr[i];
    const tn_descriptor *type = owner->fields.ptr[index].type;
    if (!found || !type) return NULL;
    _Alignas(16) uint8_t value[16] = {0};
    bool is_float = type->kind == TN_KIND_FLOAT && (type->bits == 32 || type->bits == 64);
    bool is_whole =
        type->kind == TN_KIND_BOOL || type->kind == TN_KIND_INT || type->kind == TN_KIND_ENUM;
    if (!(is_float || is_whole) || type->flags & TN_TRAIT_FLOAT_BITS || type->size > sizeof value ||
        type->bits > 8 * type->size || found->value.len > type->size)
        return "...";
    bool is_big_endian = strncmp(table->target, "s390x", strlen("s390x")) == 0;
    bool is_reversed = is_big_endian != (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
    for (size_t i = 0; i < found->value.len; i++)
        value[is_reversed ? found->value.len - 1 - i : i] = found->value.ptr[i];
    tn_format_value(type, value, text, DEFAULT_TEXT_SIZE);
    return text;
}

/* ---- For people ---- */

static void print_function(const tn_table_function *function) {
    const tn_descriptor *signature = function->signature;
    fputs("fn ", stdout);
    print_escaped(function->name);
    putchar('(');
    for (size_t i = 0; i < signature->fields.len; i++) {
        if (i) fputs(", ", stdout);
        print_escaped(signature->fields.ptr[i].type->name);
    }
    fputs(signature->flags & TN_SIGNATURE_VARIADIC ? ", ...) " : ") ", stdout);
    print_escaped(signature->child->name);
    putchar('\n');
}

static void print_variable(const tn_table_variable *variable) {
    fputs("var ", stdout);
    print_escaped(variable->name);
    fputs(": ", stdout);
    print_escaped(variable->type->name);
    putchar('\n');
}

static void print_field(const tn_table *table, const tn_descriptor *owner, size_t index) {
    const tn_field_descriptor *field = &owner->fields.ptr[index];
    char room[DEFAULT_TEXT_SIZE];
    const char *preset = default_text(table, owner, index, room);
    fputs("    ", stdout);
    print_escaped(field->name ? field->name : "_");
    if (field->type) {
        fputs(": ", stdout);
        print_escaped(field->type->name);
    }
    if (has_variants(owner)) {
        fputs(" = ", stdout);
        print_variant_value(owner, field);
    }
    if (preset) {
        fputs(" = ", stdout);
        print_escaped(preset);
    }
    if (field->type && field->type->size) printf(" at %zu", field->offset);
    if (field->bit_width)
        printf(", bits %u to %u", field->bit_offset, field->bit_offset + field->bit_width - 1);
    putchar('\n');
}

static void print_type(const tn_table *table, const tn_descriptor *type) {
    printf("\n%s%s ", type->flags & TN_TRAIT_PACKED ? "packed " : "", kind_name(type));
    print_escaped(type->name);
    printf(": size %zu, alignment %zu, identity %016" PRIx64 "\n", type->size, type->alignment,
           type->identity);
    for (size_t i = 0; i < type->fields.len; i++) print_field(table, type, i);
}

static void print_table(const tn_table *table) {
    printf("table version %" PRIu32 ", for ", table->version);
    print_escaped(table->target);
    fputs(table->functions.len ? "\n\n" : "\n", stdout);
    for (size_t i = 0; i < table->functions.len; i++) print_function(&table->functions.ptr[i]);
    if (table->variables.len) putchar('\n');
    for (size_t i = 0; i < table->variables.len; i++) print_variable(&table->variables.ptr[i]);
    for (size_t i = 0; i < table->types.len; i++) print_type(table, table->types.ptr[i]);
}

/* ---- For programs ---- */

static void json_function(const tn_table_function *function) {
    const tn_descriptor *signature = function->signature;
    json_text("{\"name\": ", function->name);
    json_text(", \"signature\": ", signature->name);
    fputs(", \"parameters\": [", stdout);
    for (size_t i = 0; i < signature->fields.len; i++)
        json_text(i ? ", " : "", signature->fields.ptr[i].type->name);
    json_text("], \"result\": ", signature->child->name);
    printf(", \"variadic\": %s}", signature->flags & TN_SIGNATURE_VARIADIC ? "true" : "false");
}

static void json_field(const tn_table *table, const tn_descriptor *owner, size_t index) {
    const tn_field_descriptor *field = &owner->fields.ptr[index];
    char room[DEFAULT_TEXT_SIZE];
    const char *preset = default_text(table, owner, index, room);
    json_text("{\"name\": ", field->name);
    if (field->type) {
        json_text(", \"type\": ", field->type->name);
        printf(", \"offset\": %zu", field->offset);
    }
    if (preset) json_text(", \"default\": ", preset);
    if (field->host_size)
        printf(", \"host_size\": %" PRIu32 ", \"bit_offset\": %u, \"bit_size\": %u",
               field->host_size, field->bit_offset, field->bit_width);
    if (has_variants(owner)) {
        fputs(", \"value\": ", stdout);
        print_variant_value(owner, field);
    }
    putchar('}');
}

static void json_type(const tn_table *table, const tn_descriptor *type) {
    json_text("{\"name\": ", type->name);
    printf(", \"kind\": \"%s\", \"size\": %zu, \"align\": %zu, \"identity\": \"%016" PRIx64
           "\", \"%s\": [",
           kind_name(type), type->size, type->alignment, type->identity,
           has_variants(type) ? "variants" : "fields");
    for (size_t i = 0; i < type->fields.len; i++) {
        if (i) fputs(", ", stdout);
        json_field(table, type, i);
    }
    fputs("]}", stdout);
}

static void json_table(const tn_table *table) {
    printf("{\"version\": %" PRIu32, table->version);
    json_text(", \"target\": ", table->target);
    fputs(",\n \"functions\": [", stdout);
    for (size_t i = 0; i < table->functions.len; i++) {
        fputs(i ? ",\n  " : "\n  ", stdout);
        json_function(&table->functions.ptr[i]);
    }
    fputs("],\n \"variables\": [", stdout);
    for (size_t i = 0; i < table->variables.len; i++) {
        json_text(i ? ",\n  {\"name\": " : "\n  {\"name\": ", table->variables.ptr[i].name);
        json_text(", \"type\": ", table->variables.ptr[i].type->name);
        putchar('}');
    }
    fputs("],\n \"types\": [", stdout);
    for (size_t i = 0; i < table->types.len; i++) {
        fputs(i ? ",\n  " : "\n  ", stdout);
        json_type(table, table->types.ptr[i]);
    }
    fputs("]}\n", stdout);
}

int command_inspect(const Arguments *arguments) {
    tn_problem problem;
    tn_library *library = tn_library_read(arguments->file, &problem);
    if (!library) {
        complain("%s", problem.message);
        return EXIT_ERRORS;
    }
    (arguments->json ? json_table : print_table)(tn_library_table(library));
    tn_library_close(library);
    return 0;
}
