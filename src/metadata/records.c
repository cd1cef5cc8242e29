#include "metadata/records.h"

#include "runtime/dispatch.h"
#include "runtime/pattern.h"
#include "runtime/schema.h"

/* A witness is laid out as any other function pointer is. */
#define tn_described_tn_witness tn_described_tn_function_pointer

TN_DECLARE(tn_rt_pattern);
TN_DESCRIBE_EXISTING(tn_rt_origin, TN_RT_ORIGIN_FIELDS);
TN_DESCRIBE_EXISTING(tn_rt_part, TN_RT_PART_FIELDS);
TN_DESCRIBE_EXISTING(tn_rt_pattern, TN_RT_PATTERN_FIELDS);
TN_DESCRIBE_MUTABLE_POINTER(PatternPointer, tn_rt_pattern);
TN_DESCRIBE_EXISTING(tn_metadata, TN_METADATA_FIELDS);

TN_DESCRIBE_EXISTING(tn_rt_callee, TN_RT_CALLEE_FIELDS);
TN_DESCRIBE_POINTER(Callees, tn_rt_callee);
TN_DESCRIBE_FUNCTION(Dispatch, tn_entry_result, Callees, size_t, tn_entry_input, size_t);
TN_DESCRIBE_FUNCTION(Allocate, tn_rt_memory, size_t);
TN_DESCRIBE_FUNCTION(Free, void, tn_rt_memory);

const RuntimeRecords runtime_records = {
    .table = TN_DESCRIPTOR(tn_table),
    .descriptor = TN_DESCRIPTOR(tn_descriptor),
    .descriptor_pointer = TN_DESCRIPTOR(tn_descriptor_pointer),
    .function_pointer = TN_DESCRIPTOR(tn_function_pointer),
    .metadata = TN_DESCRIPTOR(tn_metadata),
    .pattern_pointer = TN_DESCRIPTOR(PatternPointer),
    .callee = TN_DESCRIPTOR(tn_rt_callee),
    .callees = TN_DESCRIPTOR(Callees),
    .thunk = TN_DESCRIPTOR(tn_rt_thunk),
    .dispatch = TN_DESCRIPTOR(Dispatch),
    .entry_point = TN_DESCRIPTOR(tn_entry_point),
    .allocate = TN_DESCRIPTOR(Allocate),
    .free = TN_DESCRIPTOR(Free),
};
