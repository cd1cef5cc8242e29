/* `tenon abi`: the register or stack slot of each piece of each argument and result. */
#include "cli/describe.h"
#include "cli/json.h"
#include "tenon/tenon.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const char *const passing_names[] = {"nothing", "direct", "indirect", "borrowed"};
static const char *const extension_names[] = {"none", "zero", "sign"};

static bool is_variadic(tn_context *cx, const ProgramItem *item) {
    return tn_signature_flags(cx, item->type) & TN_SIGNATURE_VARIADIC;
}

static const char *parameter_name(const ProgramItem *item, uint32_t index) {
    return *item->parameter_names[index] ? item->parameter_names[index] : "_";
}

/* ---- As JSON ---- */

static void print_route_json(tn_context *cx, const tn_route *route) {
    printf("\"type\": ");
    json_print_string(tn_type_name(cx, route->type));
    printf(", \"passing\": \"%s\", \"pieces\": [", passing_names[route->passing]);
    for (uint32_t index = 0; index < route->piece_count; index++) {
        const tn_piece *piece = &route->pieces[index];
        printf("%s{\"offset\": %" PRIu64 ", \"size\": %" PRIu64
               ", \"location\": \"%s\", \"extension\": \"%s\"}",
               index ? ", " : "", piece->offset, piece->size, piece->name,
               extension_names[piece->extension]);
    }
    putchar(']');
}

static void print_json(tn_context *cx, const ProgramItem *item, const tn_call_routes *routes) {
    printf("  {\"name\": ");
    json_print_string(item->name);
    printf(", \"convention\": \"%s\", \"variadic\": %s, \"stack_size\": %u, \"params\": [",
           routes->convention, is_variadic(cx, item) ? "true" : "false", routes->stack_size);
    for (uint32_t index = 0; index < routes->param_count; index++) {
        printf("%s\n    {\"name\": ", index ? "," : "");
        json_print_string(parameter_name(item, index));
        printf(", ");
        print_route_json(cx, &routes->params[index]);
        putchar('}');
    }
    printf("],\n   \"result\": {");
    print_route_json(cx, &routes->result);
    printf("}}");
}

/* ---- As text ---- */

static void print_pieces(tn_context *cx, const tn_route *route) {
    bool is_whole = route->piece_count == 1 && route->pieces[0].size == tn_size_of(cx, route->type);
    for (uint32_t index = 0; index < route->piece_count; index++) {
        const tn_piece *piece = &route->pieces[index];
        printf("%s%s", index ? ", " : "", piece->name);
        if (!is_whole)
            printf(" (bytes %" PRIu64 "-%" PRIu64 ")", piece->offset,
                   piece->offset + piece->size - 1);
        if (piece->extension) printf(", %s-extended", extension_names[piece->extension]);
    }
}

static int label_width(tn_context *cx, const char *name, const tn_route *route) {
    return (int)(strlen(name) + strlen(tn_type_name(cx, route->type)));
}

static void print_route(tn_context *cx, const char *name, const tn_route *route, int width,
                        const char *indirect) {
    printf("  %s: %s%*s  ", name, tn_type_name(cx, route->type),
           width - label_width(cx, name, route), "");
    switch (route->passing) {
    case TN_PASS_NOTHING: printf("nowhere"); break;
    case TN_PASS_DIRECT: print_pieces(cx, route); break;
    case TN_PASS_INDIRECT:
        printf("%s holds the address of %s", route->pieces[0].name, indirect);
        break;
    case TN_PASS_BORROWED: printf("%s holds its address", route->pieces[0].name); break;
    }
    putchar('\n');
}

static void print_text(tn_context *cx, const ProgramItem *item, const tn_call_routes *routes) {
    printf("%s (%s convention%s)\n", item->name, routes->convention,
           is_variadic(cx, item) ? ", variadic" : "");
    int width = label_width(cx, "return", &routes->result);
    for (uint32_t index = 0; index < routes->param_count; index++) {
        int needed = label_width(cx, parameter_name(item, index), &routes->params[index]);
        if (needed > width) width = needed;
    }
    for (uint32_t index = 0; index < routes->param_count; index++)
        print_route(cx, parameter_name(item, index), &routes->params[index], width, "a copy");
    print_route(cx, "return", &routes->result, width, "space for it");
}

bool describe_calls(tn_context *cx, const Program *program, bool json) {
    const ProgramItem *item;
    /* Nothing is printed unless all can be. */
    for (size_t index = 0; (item = program_item(program, index)); index++)
        if (!tn_routes_of(cx, item->type, NULL, 0)) return false;

    size_t index = 0;
    if (json) putchar('[');
    for (; (item = program_item(program, index)); index++) {
        const tn_call_routes *routes = tn_routes_of(cx, item->type, NULL, 0);
        if (!routes) return false;
        if (json) {
            printf("%s\n", index ? "," : "");
            print_json(cx, item, routes);
        } else {
            if (index) putchar('\n');
            print_text(cx, item, routes);
        }
    }
    if (json) printf("%s]\n", index ? "\n" : "");
    return true;
}
