/* A query engine on one tiered JIT. Each query is built in a context of its own, on whichever
 * thread runs it, and takes its types and its code with it when it ends. */
#include "helpers.h"
#include "tenon/tenon.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <functional>
#include <future>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

void fail_query(const char *reason) {
    throw std::runtime_error(reason);
}

namespace {

using Context = std::unique_ptr<tn_context, decltype(&tn_context_release)>;
using Module = std::unique_ptr<tn_module, decltype(&tn_module_release)>;
using Jit = std::unique_ptr<tn_jit, decltype(&tn_jit_release)>;
using Code = std::unique_ptr<tn_code, decltype(&tn_code_release)>;

void check(const tn_context *cx) {
    if (const tn_error *error = tn_context_error(cx)) throw std::logic_error(error->message);
}

/* ---- The table ---- */

enum Column { REGION, UNITS, AMOUNT, COLUMN_COUNT };
using Table = std::array<std::vector<int64_t>, COLUMN_COUNT>;

Table make_sales(int64_t count) {
    Table table;
    for (int64_t row = 0; row < count; row++) {
        table[REGION].push_back(row % 7);
        table[UNITS].push_back(row % 7 == 6 ? row % 10 : 1 + row % 10);
        table[AMOUNT].push_back(row * 37 % 1000);
    }
    return table;
}

/* ---- The helpers' types. Every context makes its own, and the JIT compares their structure. ----
 */

tn_type i64(tn_context *cx) {
    return tn_int(cx, 64);
}

tn_type is_within_type(tn_context *cx) {
    tn_type range =
        tn_struct(cx, "Range", TN_LAYOUT_C, TN_FIELDS({"low", i64(cx)}, {"high", i64(cx)}));
    return TN_SIGNATURE(cx, i64(cx), i64(cx), range);
}

tn_type per_unit_type(tn_context *cx) {
    return TN_SIGNATURE(cx, i64(cx), i64(cx), i64(cx));
}

/* ---- Expressions: each builds its value for one row. ---- */

struct Row {
    tn_context *cx;
    tn_module *m;
    tn_builder *b;
    tn_value columns, index;
};

using Expression = std::function<tn_value(const Row &)>;

Expression number(int64_t value) {
    return [=](const Row &r) { return tn_int_value(r.b, i64(r.cx), value); };
}

Expression column(Column which) {
    return [=](const Row &r) {
        tn_value position = tn_uint_value(r.b, tn_usize(r.cx), which);
        return tn_load(r.b,
                       tn_index(r.b, tn_load(r.b, tn_index(r.b, r.columns, position)), r.index));
    };
}

Expression compare(const Expression &x, tn_comparison comparison, const Expression &y) {
    return [=](const Row &r) { return tn_compare(r.b, comparison, x(r), y(r)); };
}

Expression between(const Expression &x, int64_t low, int64_t high) {
    return [=](const Row &r) {
        tn_func helper = tn_find_func(r.m, "is_within");
        tn_type range = tn_param_type(r.cx, tn_symbol_type(r.m, helper.symbol), 1);
        tn_value bounds = tn_make_aggregate(r.b, range, TN_VALUES(number(low)(r), number(high)(r)));
        return tn_compare(r.b, TN_NE, tn_call(r.b, helper, TN_VALUES(x(r), bounds)), number(0)(r));
    };
}

tn_value unit_price(const Row &r) {
    return tn_call(r.b, tn_find_func(r.m, "per_unit"),
                   TN_VALUES(column(AMOUNT)(r), column(UNITS)(r)));
}

/* ---- Queries ---- */

/* It starts at zero. */
struct Aggregate {
    const char *name;
    tn_op op;
    Expression of;
};

struct Query {
    const char *title;
    Expression filter;
    std::vector<Aggregate> aggregates;
};

using Scan = void (*)(const int64_t *const *columns, size_t first, size_t end, int64_t *totals);

tn_type scan_type(tn_context *cx, const Query &query) {
    tn_type totals = tn_record(cx, TN_KIND_STRUCT, "Totals",
                               TN_OPTIONS(tn_record_options, .layout = TN_LAYOUT_C));
    for (const Aggregate &aggregate : query.aggregates)
        tn_add_field(cx, totals, aggregate.name, i64(cx), nullptr);
    tn_finish_record(cx, totals);
    uint32_t many = TN_POINTER_MANY | TN_POINTER_CONST;
    return TN_SIGNATURE(cx, tn_void(cx), tn_pointer(cx, tn_pointer(cx, i64(cx), many), many),
                        tn_usize(cx), tn_usize(cx), tn_pointer(cx, totals, 0));
}

void build_scan(tn_module *m, tn_func scan, const Query &query) {
    tn_context *cx = tn_module_context(m);
    tn_builder *b = tn_begin(m, scan);
    tn_block test = tn_block_new(b), filter = tn_block_new(b), take = tn_block_new(b),
             next = tn_block_new(b), done = tn_block_new(b);
    tn_place index = tn_local_from(b, tn_usize(cx), "index", tn_param(b, 1));
    tn_jump(b, test);

    tn_position(b, test);
    Row row = {cx, m, b, tn_param(b, 0), tn_load(b, index)};
    tn_branch(b, tn_compare(b, TN_LT, row.index, tn_param(b, 2)), filter, done);

    tn_position(b, filter);
    tn_branch(b, query.filter(row), take, next);

    tn_position(b, take);
    for (const Aggregate &aggregate : query.aggregates) {
        tn_value value = aggregate.of(row);
        tn_place total = tn_field(b, tn_deref(b, tn_param(b, 3)), aggregate.name);
        tn_store(b, total, tn_binary(b, aggregate.op, TN_CHECKED, tn_load(b, total), value));
    }
    tn_jump(b, next);

    tn_position(b, next);
    tn_store(b, index, tn_add(b, row.index, tn_uint_value(b, tn_usize(cx), 1)));
    tn_jump(b, test);

    tn_position(b, done);
    tn_return_void(b);
    tn_end(b);
}

/* A call stays on the tier that it began on, so the rows go in batches. */
std::vector<int64_t> run_scan(Scan scan, const Table &table, size_t total_count) {
    const size_t batch_size = 1024, row_count = table[REGION].size();
    const int64_t *columns[] = {table[REGION].data(), table[UNITS].data(), table[AMOUNT].data()};
    std::vector<int64_t> totals(total_count);
    for (size_t first = 0; first < row_count; first += batch_size)
        scan(columns, first, std::min(first + batch_size, row_count), totals.data());
    return totals;
}

std::vector<int64_t> execute(tn_jit *jit, const Table &table, const Query &query) {
    static std::atomic<unsigned> query_count; /* names are the whole JIT's */
    std::string name = "scan " + std::to_string(++query_count);
    Context cx(tn_context_new(nullptr), tn_context_release);
    Module m(tn_module_new(cx.get(), query.title), tn_module_release);
    tn_declare(m.get(), "is_within", is_within_type(cx.get()));
    tn_declare(m.get(), "per_unit", per_unit_type(cx.get()));
    tn_type signature = scan_type(cx.get(), query);
    build_scan(m.get(), tn_declare(m.get(), name.c_str(), signature), query);

    Code code(tn_jit_add(jit, m.get()), tn_code_release);
    auto scan = reinterpret_cast<Scan>(tn_code_function(code.get(), name.c_str(), signature));
    check(cx.get());
    return run_scan(scan, table, query.aggregates.size());
}

std::string answer(tn_jit *jit, const Table &table, const std::vector<Query> &queries) {
    std::string text;
    for (const Query &query : queries) {
        text.append(query.title).append(":");
        try {
            std::vector<int64_t> totals = execute(jit, table, query);
            for (size_t i = 0; i < totals.size(); i++)
                text.append(" ").append(query.aggregates[i].name).append("=") +=
                    std::to_string(totals[i]);
        } catch (const std::runtime_error &error) {
            text.append(" failed, for ").append(error.what());
        }
        text += '\n';
    }
    return text;
}

Jit open_jit() {
    Context cx(tn_context_new(nullptr), tn_context_release);
    Jit jit(tn_jit_new_with(cx.get(), nullptr, TN_OPTIONS(tn_jit_options, .tiered = true)),
            tn_jit_release);
    tn_jit_define_function(jit.get(), "is_within", is_within_type(cx.get()),
                           reinterpret_cast<tn_function_pointer>(is_within));
    tn_jit_define_function(jit.get(), "per_unit", per_unit_type(cx.get()),
                           reinterpret_cast<tn_function_pointer>(per_unit));
    check(cx.get());
    return jit;
}

void serve() {
    const Table sales = make_sales(1000000);
    const Aggregate count = {"count", TN_ADD, number(1)},
                    revenue = {"revenue", TN_ADD, column(AMOUNT)},
                    dearest = {"dearest", TN_MAX, unit_price};
    const std::vector<Query> some = {
        {"region 3", compare(column(REGION), TN_EQ, number(3)), {count, revenue}},
        {"region 6", compare(column(REGION), TN_EQ, number(6)), {count, dearest}},
    };
    const std::vector<Query> others = {
        {"amounts from 100 to 200", between(column(AMOUNT), 100, 200), {count, revenue}},
        {"over 4 units", compare(column(UNITS), TN_GT, number(4)), {count, dearest, revenue}},
    };

    Jit jit = open_jit();
    auto first = std::async(std::launch::async, [&] { return answer(jit.get(), sales, some); });
    std::string second = answer(jit.get(), sales, others);
    std::cout << first.get() << second;
}

} // namespace

int main() try { serve(); } catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
