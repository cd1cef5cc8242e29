/* Fuzzes the reader of built libraries. A table that it accepts must be safe to walk. */
#include "tenon/reload.h"
#include "tests/fuzz/input_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    tn_problem problem;
    tn_library *library = tn_library_read(input_file(bytes, size), &problem);
    require((library != NULL) == (problem.status == TN_STATUS_OK),
            "a result disagrees with its status");
    const tn_table *table = tn_library_table(library);
    for (size_t i = 0; table && i < table->functions.len; i++) {
        const tn_table_function *function = &table->functions.ptr[i];
        require(tn_descriptors_match(function->signature, function->signature, &problem),
                problem.message);
        tn_lookup(table, function->name, TN_DESCRIPTOR(tn_entry_point), &problem);
    }
    for (size_t i = 0; table && i < table->types.len; i++)
        tn_check_encodable(tn_lookup_type(table, table->types.ptr[i]->name), &problem);
    tn_changes_release(tn_compare_tables(table, table, &problem));
    tn_library_close(library);
    return 0;
}
