/* tenon inspect: prints a built library's table. The file is read, and none of its code runs. */
#include "cli/commands.h"
#include "cli/json.h"
#include "cli/terminal.h"
#include "tenon/runtime.h"

#include <inttypes.h>
#include <stdio.h>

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

/* ---- For people ---- */

/* A name comes from a file, and must not steer the terminal. */
static void print_name(const char *name) {
    for (const unsigned char *at = (const unsigned char *)name; *at; at++)
        printf(*at < ' ' || *at == 0x7f ? "\\x%02x" : "%c", *at);
}

static void print_function(const tn_table_function *function) {
    const tn_descriptor *signature = function->signature;
    fputs("fn ", stdout);
    print_name(function->name);
    putchar('(');
    for (size_t i = 0; i < signature->fields.len; i++) {
        if (i) fputs(", ", stdout);
        print_name(signature->fields.ptr[i].type->name);
    }
    fputs(signature->flags & TN_SIGNATURE_VARIADIC ? ", ...) " : ") ", stdout);
    print_name(signature->child->name);
    putchar('\n');
}

static void print_field(const tn_descriptor *owner, const tn_field_descriptor *field) {
    fputs("    ", stdout);
    print_name(field->name ? field->name : "_");
    if (field->type) {
        fputs(": ", stdout);
        print_name(field->type->name);
    }
    if (has_variants(owner)) {
        fputs(" = ", stdout);
        print_variant_value(owner, field);
    }
    if (field->type && field->type->size) printf(" at %zu", field->offset);
    if (field->bit_width)
        printf(", bits %u to %u", field->bit_offset, field->bit_offset + field->bit_width - 1);
    putchar('\n');
}

static void print_type(const tn_descriptor *type) {
    printf("\n%s%s ", type->flags & TN_TRAIT_PACKED ? "packed " : "", kind_name(type));
    print_name(type->name);
    printf(": size %zu, alignment %zu, identity %016" PRIx64 "\n", type->size, type->alignment,
           type->identity);
    for (size_t i = 0; i < type->fields.len; i++) print_field(type, &type->fields.ptr[i]);
}

static void print_table(const tn_table *table) {
    printf("table version %" PRIu32 ", for ", table->version);
    print_name(table->target);
    fputs(table->functions.len ? "\n\n" : "\n", stdout);
    for (size_t i = 0; i < table->functions.len; i++) print_function(&table->functions.ptr[i]);
    for (size_t i = 0; i < table->types.len; i++) print_type(table->types.ptr[i]);
}

/* ---- For programs ---- */

static void json_text(const char *before, const char *text) {
    fputs(before, stdout);
    if (text)
        json_print_string(text);
    else
        fputs("null", stdout);
}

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

static void json_field(const tn_descriptor *owner, const tn_field_descriptor *field) {
    json_text("{\"name\": ", field->name);
    if (field->type) {
        json_text(", \"type\": ", field->type->name);
        printf(", \"offset\": %zu", field->offset);
    }
    if (field->host_size)
        printf(", \"host_size\": %" PRIu32 ", \"bit_offset\": %u, \"bit_size\": %u",
               field->host_size, field->bit_offset, field->bit_width);
    if (has_variants(owner)) {
        fputs(", \"value\": ", stdout);
        print_variant_value(owner, field);
    }
    putchar('}');
}

static void json_type(const tn_descriptor *type) {
    json_text("{\"name\": ", type->name);
    printf(", \"kind\": \"%s\", \"size\": %zu, \"align\": %zu, \"identity\": \"%016" PRIx64
           "\", \"%s\": [",
           kind_name(type), type->size, type->alignment, type->identity,
           has_variants(type) ? "variants" : "fields");
    for (size_t i = 0; i < type->fields.len; i++) {
        if (i) fputs(", ", stdout);
        json_field(type, &type->fields.ptr[i]);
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
    fputs("],\n \"types\": [", stdout);
    for (size_t i = 0; i < table->types.len; i++) {
        fputs(i ? ",\n  " : "\n  ", stdout);
        json_type(table->types.ptr[i]);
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
