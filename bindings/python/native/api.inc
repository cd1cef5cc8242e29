/* bindings/python/regenerate.py wrote this from the headers. */
enum {
    OF_tn_context,
    OF_tn_module,
    OF_tn_builder,
    OF_tn_jit,
    OF_tn_code,
    OF_tn_pin,
    OF_tn_library,
    OF_tn_reloadable,
    OF_tn_type,
    OF_tn_const,
    OF_tn_symbol,
    OF_tn_func,
    OF_tn_global,
    OF_tn_value,
    OF_tn_place,
    OF_tn_block,
    OF_tn_alias_class,
    OF_tn_passing,
    OF_tn_piece_kind,
    OF_tn_extension,
    OF_tn_error_code,
    OF_tn_hint,
    OF_tn_kind,
    OF_tn_c_type,
    OF_tn_pointer_flag,
    OF_tn_signature_flag,
    OF_tn_trait,
    OF_tn_func_attribute,
    OF_tn_param_attribute,
    OF_tn_global_flag,
    OF_tn_linkage,
    OF_tn_visibility,
    OF_tn_layout,
    OF_tn_clause_kind,
    OF_tn_witness_flag,
    OF_tn_status,
    OF_tn_optimization,
    OF_tn_backend,
    OF_tn_format,
    OF_tn_thread_model,
    OF_tn_asm_flag,
    OF_tn_op,
    OF_tn_mode,
    OF_tn_unary_op,
    OF_tn_comparison,
    OF_tn_ordering,
    OF_tn_atomic_op,
    OF_tn_reload_outcome,
    OF_tn_change_kind,
    OF_tn_change_subject,
    OF_tn_phase,
    OF_tn_counter,
    OF_tn_location,
    OF_tn_piece,
    OF_tn_route,
    OF_tn_call_routes,
    OF_tn_relocation,
    OF_tn_context_options,
    OF_tn_target,
    OF_tn_note,
    OF_tn_error,
    OF_tn_case,
    OF_tn_bit_range,
    OF_tn_pointer_options,
    OF_tn_field_descriptor,
    OF_tn_tag_descriptor,
    OF_tn_niche_descriptor,
    OF_tn_descriptor,
    OF_tn_table_function,
    OF_tn_table_variable,
    OF_tn_table_constant,
    OF_tn_table_default,
    OF_tn_table_detail,
    OF_tn_table_rename,
    OF_tn_table,
    OF_tn_field_spec,
    OF_tn_enumerator,
    OF_tn_record_options,
    OF_tn_field_options,
    OF_tn_typedef_options,
    OF_tn_tag_layout,
    OF_tn_clause,
    OF_tn_explanation,
    OF_tn_explainer,
    OF_tn_metadata,
    OF_tn_witnesses,
    OF_tn_problem,
    OF_tn_bytes,
    OF_tn_entry_result,
    OF_tn_import_options,
    OF_tn_compile_options,
    OF_tn_link_options,
    OF_tn_jit_options,
    OF_tn_code_site,
    OF_tn_asm_operand,
    OF_tn_unfit_value,
    OF_tn_change,
    OF_tn_changes,
    OF_tn_timing,
};
enum {
    BACK_pointer_options_lazy_pointee,
    BACK_pointer_options_lazy_alignment,
    BACK_record_options_lazy_fields,
    BACK_record_options_lazy_witnesses,
    BACK_field_options_lazy_alignment,
    BACK_explainer_explain,
    BACK_explainer_part,
    BACK_compile_options_progress,
    BACK_array_lazy_length,
    BACK_call_guarded_function,
    BACK_reloadable_convert_converter,
    BACK_visit_roots_visit,
};

static const Member tn_location_members[] = {
    {"file", FORM_FILE, offsetof(tn_location, file), .size = sizeof(tn_file), .flags = MAY_BE_NONE},
    {"line", FORM_UNSIGNED, offsetof(tn_location, line), .size = sizeof(uint32_t)},
    {"column", FORM_UNSIGNED, offsetof(tn_location, column), .size = sizeof(uint32_t)},
    {0},
};
static const Member tn_piece_members[] = {
    {"offset", FORM_UNSIGNED, offsetof(tn_piece, offset), .size = sizeof(uint64_t)},
    {"size", FORM_UNSIGNED, offsetof(tn_piece, size), .size = sizeof(uint64_t)},
    {"kind", FORM_ENUM, offsetof(tn_piece, kind), .which = OF_tn_piece_kind, .size = sizeof(tn_piece_kind)},
    {"name", FORM_TEXT, offsetof(tn_piece, name), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"stack_offset", FORM_UNSIGNED, offsetof(tn_piece, stack_offset), .size = sizeof(uint32_t)},
    {"extension", FORM_ENUM, offsetof(tn_piece, extension), .which = OF_tn_extension, .size = sizeof(tn_extension)},
    {0},
};
static const Member tn_route_members[] = {
    {"type", FORM_HANDLE, offsetof(tn_route, type), .which = OF_tn_type, .size = sizeof(tn_type), .flags = MAY_BE_NONE},
    {"passing", FORM_ENUM, offsetof(tn_route, passing), .which = OF_tn_passing, .size = sizeof(tn_passing)},
    {"pieces", FORM_LIST, offsetof(tn_route, pieces), .item = FORM_RECORD, .which = OF_tn_piece, .size = sizeof(tn_piece), .partner = offsetof(tn_route, piece_count), .count_size = sizeof(uint32_t)},
    {0},
};
static const Member tn_call_routes_members[] = {
    {"convention", FORM_TEXT, offsetof(tn_call_routes, convention), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"result", FORM_RECORD, offsetof(tn_call_routes, result), .which = OF_tn_route, .size = sizeof(tn_route)},
    {"params", FORM_LIST, offsetof(tn_call_routes, params), .item = FORM_RECORD, .which = OF_tn_route, .size = sizeof(tn_route), .partner = offsetof(tn_call_routes, param_count), .count_size = sizeof(uint32_t)},
    {"stack_size", FORM_UNSIGNED, offsetof(tn_call_routes, stack_size), .size = sizeof(uint32_t)},
    {0},
};
static const Member tn_relocation_members[] = {
    {"offset", FORM_UNSIGNED, offsetof(tn_relocation, offset), .size = sizeof(uint64_t)},
    {"value", FORM_HANDLE, offsetof(tn_relocation, value), .which = OF_tn_const, .size = sizeof(tn_const), .flags = MAY_BE_NONE},
    {0},
};
static const Member tn_context_options_members[] = {
    {"target", FORM_TEXT, offsetof(tn_context_options, target), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"cpu", FORM_TEXT, offsetof(tn_context_options, cpu), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"features", FORM_TEXT, offsetof(tn_context_options, features), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {0},
};
static const Member tn_target_members[] = {
    {"triple", FORM_TEXT, offsetof(tn_target, triple), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"architecture", FORM_TEXT, offsetof(tn_target, architecture), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"system", FORM_TEXT, offsetof(tn_target, system), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"environment", FORM_TEXT, offsetof(tn_target, environment), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"pointer_size", FORM_UNSIGNED, offsetof(tn_target, pointer_size), .size = sizeof(uint32_t)},
    {"big_endian", FORM_BOOL, offsetof(tn_target, big_endian), .size = sizeof(bool)},
    {0},
};
static const Member tn_note_members[] = {
    {"location", FORM_RECORD, offsetof(tn_note, location), .which = OF_tn_location, .size = sizeof(tn_location)},
    {"text", FORM_TEXT, offsetof(tn_note, text), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {0},
};
static const Member tn_error_members[] = {
    {"code", FORM_ENUM, offsetof(tn_error, code), .which = OF_tn_error_code, .size = sizeof(tn_error_code)},
    {"message", FORM_TEXT, offsetof(tn_error, message), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"call", FORM_TEXT, offsetof(tn_error, call), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"text", FORM_TEXT, offsetof(tn_error, text), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"location", FORM_RECORD, offsetof(tn_error, location), .which = OF_tn_location, .size = sizeof(tn_location)},
    {"expected", FORM_HANDLE, offsetof(tn_error, expected), .which = OF_tn_type, .size = sizeof(tn_type), .flags = MAY_BE_NONE},
    {"actual", FORM_HANDLE, offsetof(tn_error, actual), .which = OF_tn_type, .size = sizeof(tn_type), .flags = MAY_BE_NONE},
    {"notes", FORM_LIST, offsetof(tn_error, notes), .item = FORM_RECORD, .which = OF_tn_note, .size = sizeof(tn_note), .partner = offsetof(tn_error, note_count), .count_size = sizeof(uint32_t)},
    {0},
};
static const Member tn_case_members[] = {
    {"first", FORM_HANDLE, offsetof(tn_case, first), .which = OF_tn_value, .size = sizeof(tn_value), .flags = MAY_BE_NONE},
    {"last", FORM_HANDLE, offsetof(tn_case, last), .which = OF_tn_value, .size = sizeof(tn_value), .flags = MAY_BE_NONE},
    {"target", FORM_HANDLE, offsetof(tn_case, target), .which = OF_tn_block, .size = sizeof(tn_block), .flags = MAY_BE_NONE},
    {0},
};
static const Member tn_bit_range_members[] = {
    {"host_size", FORM_UNSIGNED, offsetof(tn_bit_range, host_size), .size = sizeof(uint16_t)},
    {"offset", FORM_UNSIGNED, offsetof(tn_bit_range, offset), .size = sizeof(uint16_t)},
    {"width", FORM_UNSIGNED, offsetof(tn_bit_range, width), .size = sizeof(uint16_t)},
    {0},
};
static const Member tn_pointer_options_members[] = {
    {"flags", FORM_UNSIGNED, offsetof(tn_pointer_options, flags), .size = sizeof(uint32_t), .flags = MAY_BE_NONE},
    {"alignment", FORM_UNSIGNED, offsetof(tn_pointer_options, alignment), .size = sizeof(uint32_t), .flags = MAY_BE_NONE},
    {"bits", FORM_RECORD, offsetof(tn_pointer_options, bits), .which = OF_tn_bit_range, .size = sizeof(tn_bit_range), .flags = MAY_BE_NONE},
    {"lazy_pointee", FORM_CALLBACK, offsetof(tn_pointer_options, lazy_pointee), .which = BACK_pointer_options_lazy_pointee, .partner = offsetof(tn_pointer_options, data), .count_size = sizeof(size_t), .flags = MAY_BE_NONE},
    {"lazy_alignment", FORM_CALLBACK, offsetof(tn_pointer_options, lazy_alignment), .which = BACK_pointer_options_lazy_alignment, .partner = offsetof(tn_pointer_options, data), .count_size = sizeof(size_t), .flags = MAY_BE_NONE},
    {"location", FORM_RECORD, offsetof(tn_pointer_options, location), .which = OF_tn_location, .size = sizeof(tn_location), .flags = MAY_BE_NONE},
    {0},
};
static const Member tn_field_descriptor_members[] = {
    {"value_low", FORM_UNSIGNED, offsetof(tn_field_descriptor, value_low), .size = sizeof(uint64_t)},
    {"value_high", FORM_UNSIGNED, offsetof(tn_field_descriptor, value_high), .size = sizeof(uint64_t)},
    {"name", FORM_TEXT, offsetof(tn_field_descriptor, name), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"type", FORM_ADDRESS, offsetof(tn_field_descriptor, type), .size = sizeof(void *)},
    {"offset", FORM_UNSIGNED, offsetof(tn_field_descriptor, offset), .size = sizeof(size_t)},
    {"host_size", FORM_UNSIGNED, offsetof(tn_field_descriptor, host_size), .size = sizeof(uint32_t)},
    {"bit_offset", FORM_UNSIGNED, offsetof(tn_field_descriptor, bit_offset), .size = sizeof(uint16_t)},
    {"bit_width", FORM_UNSIGNED, offsetof(tn_field_descriptor, bit_width), .size = sizeof(uint16_t)},
    {0},
};
static const Member tn_tag_descriptor_members[] = {
    {"first", FORM_UNSIGNED, offsetof(tn_tag_descriptor, first), .size = sizeof(uint64_t)},
    {"offset", FORM_UNSIGNED, offsetof(tn_tag_descriptor, offset), .size = sizeof(size_t)},
    {"untagged", FORM_UNSIGNED, offsetof(tn_tag_descriptor, untagged), .size = sizeof(uint32_t)},
    {"size", FORM_UNSIGNED, offsetof(tn_tag_descriptor, size), .size = sizeof(uint8_t)},
    {"in_niche", FORM_BOOL, offsetof(tn_tag_descriptor, in_niche), .size = sizeof(bool)},
    {0},
};
static const Member tn_niche_descriptor_members[] = {
    {"first", FORM_UNSIGNED, offsetof(tn_niche_descriptor, first), .size = sizeof(uint64_t)},
    {"count", FORM_UNSIGNED, offsetof(tn_niche_descriptor, count), .size = sizeof(uint64_t)},
    {"valid", FORM_UNSIGNED, offsetof(tn_niche_descriptor, valid), .size = sizeof(uint64_t)},
    {"offset", FORM_UNSIGNED, offsetof(tn_niche_descriptor, offset), .size = sizeof(size_t)},
    {"size", FORM_UNSIGNED, offsetof(tn_niche_descriptor, size), .size = sizeof(uint32_t)},
    {0},
};
static const Member tn_descriptor_members[] = {
    {"identity", FORM_UNSIGNED, offsetof(tn_descriptor, identity), .size = sizeof(uint64_t)},
    {"flags", FORM_UNSIGNED, offsetof(tn_descriptor, flags), .size = sizeof(uint32_t)},
    {"kind", FORM_UNSIGNED, offsetof(tn_descriptor, kind), .size = sizeof(uint16_t)},
    {"bits", FORM_UNSIGNED, offsetof(tn_descriptor, bits), .size = sizeof(uint16_t)},
    {"name", FORM_TEXT, offsetof(tn_descriptor, name), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"size", FORM_UNSIGNED, offsetof(tn_descriptor, size), .size = sizeof(size_t)},
    {"alignment", FORM_UNSIGNED, offsetof(tn_descriptor, alignment), .size = sizeof(size_t)},
    {"length", FORM_UNSIGNED, offsetof(tn_descriptor, length), .size = sizeof(size_t)},
    {"child", FORM_ADDRESS, offsetof(tn_descriptor, child), .size = sizeof(void *)},
    {"fields", FORM_LIST, offsetof(tn_descriptor, fields), .item = FORM_RECORD, .which = OF_tn_field_descriptor, .size = sizeof(tn_field_descriptor), .partner = offsetof(tn_descriptor, fields.len), .count_size = sizeof(size_t)},
    {"conversion", FORM_ADDRESS, offsetof(tn_descriptor, conversion), .size = sizeof(void *)},
    {"tag", FORM_RECORD, offsetof(tn_descriptor, tag), .which = OF_tn_tag_descriptor, .size = sizeof(tn_tag_descriptor)},
    {"niche", FORM_RECORD, offsetof(tn_descriptor, niche), .which = OF_tn_niche_descriptor, .size = sizeof(tn_niche_descriptor)},
    {0},
};
static const Member tn_table_function_members[] = {
    {"name", FORM_TEXT, offsetof(tn_table_function, name), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"signature", FORM_ADDRESS, offsetof(tn_table_function, signature), .size = sizeof(void *)},
    {"address", FORM_ADDRESS, offsetof(tn_table_function, address), .size = sizeof(void *)},
    {0},
};
static const Member tn_table_variable_members[] = {
    {"name", FORM_TEXT, offsetof(tn_table_variable, name), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"type", FORM_ADDRESS, offsetof(tn_table_variable, type), .size = sizeof(void *)},
    {"address", FORM_ADDRESS, offsetof(tn_table_variable, address), .size = sizeof(void *)},
    {"locate", FORM_ADDRESS, offsetof(tn_table_variable, locate), .size = sizeof(void *)},
    {"fingerprint", FORM_UNSIGNED, offsetof(tn_table_variable, fingerprint), .size = sizeof(uint64_t)},
    {0},
};
static const Member tn_table_constant_members[] = {
    {"name", FORM_TEXT, offsetof(tn_table_constant, name), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"type", FORM_ADDRESS, offsetof(tn_table_constant, type), .size = sizeof(void *)},
    {"address", FORM_ADDRESS, offsetof(tn_table_constant, address), .size = sizeof(void *)},
    {"size", FORM_UNSIGNED, offsetof(tn_table_constant, size), .size = sizeof(size_t)},
    {0},
};
static const Member tn_table_default_members[] = {
    {"field", FORM_UNSIGNED, offsetof(tn_table_default, field), .size = sizeof(size_t)},
    {"value", FORM_BYTES, offsetof(tn_table_default, value), .partner = offsetof(tn_table_default, value.len), .count_size = sizeof(size_t)},
    {"fingerprint", FORM_UNSIGNED, offsetof(tn_table_default, fingerprint), .size = sizeof(uint64_t)},
    {0},
};
static const Member tn_table_detail_members[] = {
    {"type", FORM_ADDRESS, offsetof(tn_table_detail, type), .size = sizeof(void *)},
    {"defaults", FORM_LIST, offsetof(tn_table_detail, defaults), .item = FORM_RECORD, .which = OF_tn_table_default, .size = sizeof(tn_table_default), .partner = offsetof(tn_table_detail, defaults.len), .count_size = sizeof(size_t)},
    {"take", FORM_ADDRESS, offsetof(tn_table_detail, take), .size = sizeof(void *)},
    {"destroy", FORM_ADDRESS, offsetof(tn_table_detail, destroy), .size = sizeof(void *)},
    {0},
};
static const Member tn_table_rename_members[] = {
    {"owner", FORM_TEXT, offsetof(tn_table_rename, owner), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"from_", FORM_TEXT, offsetof(tn_table_rename, from), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"to", FORM_TEXT, offsetof(tn_table_rename, to), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {0},
};
static const Member tn_table_members[] = {
    {"magic", FORM_UNSIGNED, offsetof(tn_table, magic), .size = sizeof(uint32_t)},
    {"version", FORM_UNSIGNED, offsetof(tn_table, version), .size = sizeof(uint32_t)},
    {"pointer_size", FORM_UNSIGNED, offsetof(tn_table, pointer_size), .size = sizeof(uint32_t)},
    {"u64_alignment", FORM_UNSIGNED, offsetof(tn_table, u64_alignment), .size = sizeof(uint32_t)},
    {"target", FORM_TEXT, offsetof(tn_table, target), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"functions", FORM_LIST, offsetof(tn_table, functions), .item = FORM_RECORD, .which = OF_tn_table_function, .size = sizeof(tn_table_function), .partner = offsetof(tn_table, functions.len), .count_size = sizeof(size_t)},
    {"types", FORM_LIST, offsetof(tn_table, types), .item = FORM_ADDRESS, .size = sizeof(void *), .partner = offsetof(tn_table, types.len), .count_size = sizeof(size_t)},
    {"variables", FORM_LIST, offsetof(tn_table, variables), .item = FORM_RECORD, .which = OF_tn_table_variable, .size = sizeof(tn_table_variable), .partner = offsetof(tn_table, variables.len), .count_size = sizeof(size_t)},
    {"callbacks", FORM_LIST, offsetof(tn_table, callbacks), .item = FORM_RECORD, .which = OF_tn_table_function, .size = sizeof(tn_table_function), .partner = offsetof(tn_table, callbacks.len), .count_size = sizeof(size_t)},
    {"constants", FORM_LIST, offsetof(tn_table, constants), .item = FORM_RECORD, .which = OF_tn_table_constant, .size = sizeof(tn_table_constant), .partner = offsetof(tn_table, constants.len), .count_size = sizeof(size_t)},
    {"details", FORM_LIST, offsetof(tn_table, details), .item = FORM_RECORD, .which = OF_tn_table_detail, .size = sizeof(tn_table_detail), .partner = offsetof(tn_table, details.len), .count_size = sizeof(size_t)},
    {"renames", FORM_LIST, offsetof(tn_table, renames), .item = FORM_RECORD, .which = OF_tn_table_rename, .size = sizeof(tn_table_rename), .partner = offsetof(tn_table, renames.len), .count_size = sizeof(size_t)},
    {0},
};
static const Member tn_field_spec_members[] = {
    {"name", FORM_TEXT, offsetof(tn_field_spec, name), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"type", FORM_HANDLE, offsetof(tn_field_spec, type), .which = OF_tn_type, .size = sizeof(tn_type), .flags = MAY_BE_NONE},
    {0},
};
static const Member tn_enumerator_members[] = {
    {"name", FORM_TEXT, offsetof(tn_enumerator, name), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"value", FORM_WIDE, offsetof(tn_enumerator, value), .size = sizeof(tn_wide)},
    {0},
};
static const Member tn_record_options_members[] = {
    {"layout", FORM_ENUM, offsetof(tn_record_options, layout), .which = OF_tn_layout, .size = sizeof(tn_layout), .flags = MAY_BE_NONE},
    {"alignment", FORM_UNSIGNED, offsetof(tn_record_options, alignment), .size = sizeof(uint32_t), .flags = MAY_BE_NONE},
    {"max_alignment", FORM_UNSIGNED, offsetof(tn_record_options, max_alignment), .size = sizeof(uint32_t), .flags = MAY_BE_NONE},
    {"c_packed", FORM_BOOL, offsetof(tn_record_options, c_packed), .size = sizeof(bool), .flags = MAY_BE_NONE},
    {"location", FORM_RECORD, offsetof(tn_record_options, location), .which = OF_tn_location, .size = sizeof(tn_location), .flags = MAY_BE_NONE},
    {"lazy_fields", FORM_CALLBACK, offsetof(tn_record_options, lazy_fields), .which = BACK_record_options_lazy_fields, .partner = offsetof(tn_record_options, data), .count_size = sizeof(size_t), .flags = MAY_BE_NONE},
    {"lazy_witnesses", FORM_CALLBACK, offsetof(tn_record_options, lazy_witnesses), .which = BACK_record_options_lazy_witnesses, .partner = offsetof(tn_record_options, data), .count_size = sizeof(size_t), .flags = MAY_BE_NONE},
    {0},
};
static const Member tn_field_options_members[] = {
    {"alignment", FORM_UNSIGNED, offsetof(tn_field_options, alignment), .size = sizeof(uint32_t), .flags = MAY_BE_NONE},
    {"is_bit_field", FORM_BOOL, offsetof(tn_field_options, is_bit_field), .size = sizeof(bool), .flags = MAY_BE_NONE},
    {"bit_width", FORM_UNSIGNED, offsetof(tn_field_options, bit_width), .size = sizeof(uint32_t), .flags = MAY_BE_NONE},
    {"has_offset", FORM_BOOL, offsetof(tn_field_options, has_offset), .size = sizeof(bool), .flags = MAY_BE_NONE},
    {"offset", FORM_UNSIGNED, offsetof(tn_field_options, offset), .size = sizeof(uint64_t), .flags = MAY_BE_NONE},
    {"location", FORM_RECORD, offsetof(tn_field_options, location), .which = OF_tn_location, .size = sizeof(tn_location), .flags = MAY_BE_NONE},
    {"lazy_alignment", FORM_CALLBACK, offsetof(tn_field_options, lazy_alignment), .which = BACK_field_options_lazy_alignment, .partner = offsetof(tn_field_options, data), .count_size = sizeof(size_t), .flags = MAY_BE_NONE},
    {"min_alignment", FORM_UNSIGNED, offsetof(tn_field_options, min_alignment), .size = sizeof(uint32_t), .flags = MAY_BE_NONE},
    {"c_packed", FORM_BOOL, offsetof(tn_field_options, c_packed), .size = sizeof(bool), .flags = MAY_BE_NONE},
    {0},
};
static const Member tn_typedef_options_members[] = {
    {"alignment", FORM_UNSIGNED, offsetof(tn_typedef_options, alignment), .size = sizeof(uint32_t), .flags = MAY_BE_NONE},
    {"location", FORM_RECORD, offsetof(tn_typedef_options, location), .which = OF_tn_location, .size = sizeof(tn_location), .flags = MAY_BE_NONE},
    {0},
};
static const Member tn_tag_layout_members[] = {
    {"offset", FORM_UNSIGNED, offsetof(tn_tag_layout, offset), .size = sizeof(uint64_t)},
    {"size", FORM_UNSIGNED, offsetof(tn_tag_layout, size), .size = sizeof(uint32_t)},
    {"in_niche", FORM_BOOL, offsetof(tn_tag_layout, in_niche), .size = sizeof(bool)},
    {0},
};
static const Member tn_clause_members[] = {
    {"kind", FORM_ENUM, offsetof(tn_clause, kind), .which = OF_tn_clause_kind, .size = sizeof(tn_clause_kind)},
    {"type_info", FORM_HANDLE, offsetof(tn_clause, type_info), .which = OF_tn_global, .size = sizeof(tn_global), .flags = MAY_BE_NONE},
    {"allowed", FORM_LIST, offsetof(tn_clause, allowed), .item = FORM_HANDLE, .which = OF_tn_global, .size = sizeof(tn_global), .partner = offsetof(tn_clause, allowed_count), .count_size = sizeof(size_t)},
    {0},
};
static const Member tn_explanation_members[] = {
    {"name", FORM_TEXT, offsetof(tn_explanation, name), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"trait", FORM_UNSIGNED, offsetof(tn_explanation, trait), .size = sizeof(uint32_t)},
    {"sentinel", FORM_WIDE, offsetof(tn_explanation, sentinel), .size = sizeof(tn_wide)},
    {"errors", FORM_LIST, offsetof(tn_explanation, errors), .item = FORM_RECORD, .which = OF_tn_enumerator, .size = sizeof(tn_enumerator), .partner = offsetof(tn_explanation, error_count), .count_size = sizeof(size_t)},
    {0},
};
static const Member tn_explainer_members[] = {
    {"explain", FORM_CALLBACK, offsetof(tn_explainer, explain), .which = BACK_explainer_explain, .partner = offsetof(tn_explainer, data), .count_size = sizeof(size_t), .flags = MAY_BE_NONE},
    {"part", FORM_CALLBACK, offsetof(tn_explainer, part), .which = BACK_explainer_part, .partner = offsetof(tn_explainer, data), .count_size = sizeof(size_t), .flags = MAY_BE_NONE},
    {0},
};
static const Member tn_metadata_members[] = {
    {"descriptor", FORM_RECORD, offsetof(tn_metadata, descriptor), .which = OF_tn_descriptor, .size = sizeof(tn_descriptor)},
    {"copy", FORM_ADDRESS, offsetof(tn_metadata, copy), .size = sizeof(void *)},
    {"take", FORM_ADDRESS, offsetof(tn_metadata, take), .size = sizeof(void *)},
    {"destroy", FORM_ADDRESS, offsetof(tn_metadata, destroy), .size = sizeof(void *)},
    {"assign_copy", FORM_ADDRESS, offsetof(tn_metadata, assign_copy), .size = sizeof(void *)},
    {"assign_take", FORM_ADDRESS, offsetof(tn_metadata, assign_take), .size = sizeof(void *)},
    {"arguments", FORM_LIST, offsetof(tn_metadata, arguments), .item = FORM_UNSIGNED, .size = sizeof(uintptr_t), .partner = offsetof(tn_metadata, arguments.len), .count_size = sizeof(size_t)},
    {"flags", FORM_UNSIGNED, offsetof(tn_metadata, flags), .size = sizeof(uint32_t)},
    {0},
};
static const Member tn_witnesses_members[] = {
    {"copy", FORM_HANDLE, offsetof(tn_witnesses, copy), .which = OF_tn_func, .size = sizeof(tn_func), .flags = MAY_BE_NONE},
    {"take", FORM_HANDLE, offsetof(tn_witnesses, take), .which = OF_tn_func, .size = sizeof(tn_func), .flags = MAY_BE_NONE},
    {"destroy", FORM_HANDLE, offsetof(tn_witnesses, destroy), .which = OF_tn_func, .size = sizeof(tn_func), .flags = MAY_BE_NONE},
    {"non_copyable", FORM_BOOL, offsetof(tn_witnesses, non_copyable), .size = sizeof(bool), .flags = MAY_BE_NONE},
    {0},
};
static const Member tn_problem_members[] = {
    {"status", FORM_ENUM, offsetof(tn_problem, status), .which = OF_tn_status, .size = sizeof(tn_status)},
    {"message", FORM_CHARS, offsetof(tn_problem, message), .size = sizeof(char *)},
    {0},
};
static const Member tn_bytes_members[] = {
    {"bytes", FORM_ADDRESS, offsetof(tn_bytes, bytes), .size = sizeof(void *)},
    {"length", FORM_UNSIGNED, offsetof(tn_bytes, length), .size = sizeof(size_t)},
    {0},
};
static const Member tn_entry_result_members[] = {
    {"status", FORM_UNSIGNED, offsetof(tn_entry_result, status), .size = sizeof(uint32_t)},
    {"bytes", FORM_ADDRESS, offsetof(tn_entry_result, bytes), .size = sizeof(void *)},
    {"length", FORM_UNSIGNED, offsetof(tn_entry_result, length), .size = sizeof(size_t)},
    {0},
};
static const Member tn_import_options_members[] = {
    {"name", FORM_TEXT, offsetof(tn_import_options, name), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"omit_lines", FORM_BOOL, offsetof(tn_import_options, omit_lines), .size = sizeof(bool), .flags = MAY_BE_NONE},
    {"omit_promises", FORM_BOOL, offsetof(tn_import_options, omit_promises), .size = sizeof(bool), .flags = MAY_BE_NONE},
    {"alias_classes", FORM_BOOL, offsetof(tn_import_options, alias_classes), .size = sizeof(bool), .flags = MAY_BE_NONE},
    {0},
};
static const Member tn_compile_options_members[] = {
    {"optimization", FORM_ENUM, offsetof(tn_compile_options, optimization), .which = OF_tn_optimization, .size = sizeof(tn_optimization), .flags = MAY_BE_NONE},
    {"backend", FORM_ENUM, offsetof(tn_compile_options, backend), .which = OF_tn_backend, .size = sizeof(tn_backend), .flags = MAY_BE_NONE},
    {"debug_info", FORM_BOOL, offsetof(tn_compile_options, debug_info), .size = sizeof(bool), .flags = MAY_BE_NONE},
    {"threads", FORM_UNSIGNED, offsetof(tn_compile_options, threads), .size = sizeof(uint32_t), .flags = MAY_BE_NONE},
    {"progress", FORM_CALLBACK, offsetof(tn_compile_options, progress), .which = BACK_compile_options_progress, .partner = offsetof(tn_compile_options, progress_data), .count_size = sizeof(size_t), .flags = MAY_BE_NONE},
    {"debug_folder", FORM_PATH, offsetof(tn_compile_options, debug_folder), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"separate_sections", FORM_BOOL, offsetof(tn_compile_options, separate_sections), .size = sizeof(bool), .flags = MAY_BE_NONE},
    {"keep_frame_pointers", FORM_BOOL, offsetof(tn_compile_options, keep_frame_pointers), .size = sizeof(bool), .flags = MAY_BE_NONE},
    {"skipped_passes", FORM_TEXT, offsetof(tn_compile_options, skipped_passes), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"shown_passes", FORM_TEXT, offsetof(tn_compile_options, shown_passes), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {0},
};
static const Member tn_link_options_members[] = {
    {"inputs", FORM_LIST, offsetof(tn_link_options, inputs), .item = FORM_PATH, .size = sizeof(char *), .partner = offsetof(tn_link_options, input_count), .count_size = sizeof(size_t), .flags = MAY_BE_NONE},
    {"libraries", FORM_LIST, offsetof(tn_link_options, libraries), .item = FORM_TEXT, .size = sizeof(char *), .partner = offsetof(tn_link_options, library_count), .count_size = sizeof(size_t), .flags = MAY_BE_NONE},
    {"library_folders", FORM_LIST, offsetof(tn_link_options, library_folders), .item = FORM_PATH, .size = sizeof(char *), .partner = offsetof(tn_link_options, library_folder_count), .count_size = sizeof(size_t), .flags = MAY_BE_NONE},
    {"link_statically", FORM_BOOL, offsetof(tn_link_options, link_statically), .size = sizeof(bool), .flags = MAY_BE_NONE},
    {"driver", FORM_PATH, offsetof(tn_link_options, driver), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"arguments", FORM_LIST, offsetof(tn_link_options, arguments), .item = FORM_TEXT, .size = sizeof(char *), .partner = offsetof(tn_link_options, argument_count), .count_size = sizeof(size_t), .flags = MAY_BE_NONE},
    {0},
};
static const Member tn_jit_options_members[] = {
    {"tiered", FORM_BOOL, offsetof(tn_jit_options, tiered), .size = sizeof(bool), .flags = MAY_BE_NONE},
    {"hot_count", FORM_UNSIGNED, offsetof(tn_jit_options, hot_count), .size = sizeof(uint32_t), .flags = MAY_BE_NONE},
    {"perf_map", FORM_BOOL, offsetof(tn_jit_options, perf_map), .size = sizeof(bool), .flags = MAY_BE_NONE},
    {"jitdump", FORM_BOOL, offsetof(tn_jit_options, jitdump), .size = sizeof(bool), .flags = MAY_BE_NONE},
    {"cache_folder", FORM_PATH, offsetof(tn_jit_options, cache_folder), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"cache_limit", FORM_UNSIGNED, offsetof(tn_jit_options, cache_limit), .size = sizeof(uint64_t), .flags = MAY_BE_NONE},
    {"refuses_constructors", FORM_BOOL, offsetof(tn_jit_options, refuses_constructors), .size = sizeof(bool), .flags = MAY_BE_NONE},
    {"loose_host_types", FORM_BOOL, offsetof(tn_jit_options, loose_host_types), .size = sizeof(bool), .flags = MAY_BE_NONE},
    {"guards_constructors", FORM_BOOL, offsetof(tn_jit_options, guards_constructors), .size = sizeof(bool), .flags = IS_ALWAYS_SET | MAY_BE_NONE},
    {0},
};
static const Member tn_code_site_members[] = {
    {"function", FORM_TEXT, offsetof(tn_code_site, function), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"start", FORM_ADDRESS, offsetof(tn_code_site, start), .size = sizeof(void *)},
    {"size", FORM_UNSIGNED, offsetof(tn_code_site, size), .size = sizeof(size_t)},
    {"optimization", FORM_ENUM, offsetof(tn_code_site, optimization), .which = OF_tn_optimization, .size = sizeof(tn_optimization)},
    {"file", FORM_TEXT, offsetof(tn_code_site, file), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"line", FORM_UNSIGNED, offsetof(tn_code_site, line), .size = sizeof(uint32_t)},
    {"column", FORM_UNSIGNED, offsetof(tn_code_site, column), .size = sizeof(uint32_t)},
    {0},
};
static const Member tn_asm_operand_members[] = {
    {"constraint", FORM_TEXT, offsetof(tn_asm_operand, constraint), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"value", FORM_HANDLE, offsetof(tn_asm_operand, value), .which = OF_tn_value, .size = sizeof(tn_value), .flags = MAY_BE_NONE},
    {"place", FORM_HANDLE, offsetof(tn_asm_operand, place), .which = OF_tn_place, .size = sizeof(tn_place), .flags = MAY_BE_NONE},
    {0},
};
static const Member tn_unfit_value_members[] = {
    {"from_type", FORM_ADDRESS, offsetof(tn_unfit_value, from_type), .size = sizeof(void *)},
    {"to_type", FORM_ADDRESS, offsetof(tn_unfit_value, to_type), .size = sizeof(void *)},
    {"from_", FORM_ADDRESS, offsetof(tn_unfit_value, from), .size = sizeof(void *)},
    {"to", FORM_ADDRESS, offsetof(tn_unfit_value, to), .size = sizeof(void *)},
    {"table", FORM_ADDRESS, offsetof(tn_unfit_value, table), .size = sizeof(void *)},
    {0},
};
static const Member tn_change_members[] = {
    {"kind", FORM_ENUM, offsetof(tn_change, kind), .which = OF_tn_change_kind, .size = sizeof(tn_change_kind)},
    {"subject", FORM_ENUM, offsetof(tn_change, subject), .which = OF_tn_change_subject, .size = sizeof(tn_change_subject)},
    {"owner", FORM_TEXT, offsetof(tn_change, owner), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"from_", FORM_TEXT, offsetof(tn_change, from), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"to", FORM_TEXT, offsetof(tn_change, to), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"is_inferred", FORM_BOOL, offsetof(tn_change, is_inferred), .size = sizeof(bool)},
    {"may_refuse", FORM_BOOL, offsetof(tn_change, may_refuse), .size = sizeof(bool)},
    {"text", FORM_TEXT, offsetof(tn_change, text), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {0},
};
static const Member tn_changes_members[] = {
    {"items", FORM_LIST, offsetof(tn_changes, items), .item = FORM_RECORD, .which = OF_tn_change, .size = sizeof(tn_change), .partner = offsetof(tn_changes, count), .count_size = sizeof(size_t)},
    {0},
};
static const Member tn_timing_members[] = {
    {"start", FORM_DOUBLE, offsetof(tn_timing, start), .size = sizeof(double)},
    {"end", FORM_DOUBLE, offsetof(tn_timing, end), .size = sizeof(double)},
    {"duration", FORM_DOUBLE, offsetof(tn_timing, duration), .size = sizeof(double)},
    {0},
};
Class classes[] = {
    {"Context"},
    {"Module"},
    {"Builder"},
    {"Jit"},
    {"Code"},
    {"Pin"},
    {"Library"},
    {"Reloadable"},
    {"Type"},
    {"Const"},
    {"Symbol"},
    {"Func"},
    {"Global"},
    {"Value"},
    {"Place"},
    {"Block"},
    {"AliasClass"},
    {"Passing", .choice_count = 4},
    {"PieceKind", .choice_count = 3},
    {"Extension", .choice_count = 3},
    {"ErrorCode", .choice_count = 15},
    {"Hint", .choice_count = 3},
    {"Kind", .choice_count = 18},
    {"CType", .choice_count = 11},
    {"PointerFlag", .choice_count = 0},
    {"SignatureFlag", .choice_count = 0},
    {"Trait", .choice_count = 0},
    {"FuncAttribute", .choice_count = 0},
    {"ParamAttribute", .choice_count = 0},
    {"GlobalFlag", .choice_count = 0},
    {"Linkage", .choice_count = 5},
    {"Visibility", .choice_count = 3},
    {"Layout", .choice_count = 3},
    {"ClauseKind", .choice_count = 3},
    {"WitnessFlag", .choice_count = 0},
    {"Status", .choice_count = 16},
    {"Optimization", .choice_count = 5},
    {"Backend", .choice_count = 3},
    {"Format", .choice_count = 7},
    {"ThreadModel", .choice_count = 4},
    {"AsmFlag", .choice_count = 0},
    {"Op", .choice_count = 19},
    {"Mode", .choice_count = 4},
    {"UnaryOp", .choice_count = 20},
    {"Comparison", .choice_count = 6},
    {"Ordering", .choice_count = 5},
    {"AtomicOp", .choice_count = 9},
    {"ReloadOutcome", .choice_count = 3},
    {"ChangeKind", .choice_count = 6},
    {"ChangeSubject", .choice_count = 5},
    {"Phase", .choice_count = 5},
    {"Counter", .choice_count = 3},
    {"Location", .members = tn_location_members, .size = sizeof(tn_location)},
    {"Piece", .members = tn_piece_members, .size = sizeof(tn_piece)},
    {"Route", .members = tn_route_members, .size = sizeof(tn_route)},
    {"CallRoutes", .members = tn_call_routes_members, .size = sizeof(tn_call_routes)},
    {"Relocation", .members = tn_relocation_members, .size = sizeof(tn_relocation)},
    {"ContextOptions", .members = tn_context_options_members, .size = sizeof(tn_context_options)},
    {"Target", .members = tn_target_members, .size = sizeof(tn_target)},
    {"Note", .members = tn_note_members, .size = sizeof(tn_note)},
    {"ErrorRecord", .members = tn_error_members, .size = sizeof(tn_error)},
    {"Case", .members = tn_case_members, .size = sizeof(tn_case)},
    {"BitRange", .members = tn_bit_range_members, .size = sizeof(tn_bit_range)},
    {"PointerOptions", .members = tn_pointer_options_members, .size = sizeof(tn_pointer_options)},
    {"FieldDescriptor", .members = tn_field_descriptor_members, .size = sizeof(tn_field_descriptor)},
    {"TagDescriptor", .members = tn_tag_descriptor_members, .size = sizeof(tn_tag_descriptor)},
    {"NicheDescriptor", .members = tn_niche_descriptor_members, .size = sizeof(tn_niche_descriptor)},
    {"DescriptorRecord", .members = tn_descriptor_members, .size = sizeof(tn_descriptor)},
    {"TableFunction", .members = tn_table_function_members, .size = sizeof(tn_table_function)},
    {"TableVariable", .members = tn_table_variable_members, .size = sizeof(tn_table_variable)},
    {"TableConstant", .members = tn_table_constant_members, .size = sizeof(tn_table_constant)},
    {"TableDefault", .members = tn_table_default_members, .size = sizeof(tn_table_default)},
    {"TableDetail", .members = tn_table_detail_members, .size = sizeof(tn_table_detail)},
    {"TableRename", .members = tn_table_rename_members, .size = sizeof(tn_table_rename)},
    {"TableRecord", .members = tn_table_members, .size = sizeof(tn_table)},
    {"FieldSpec", .members = tn_field_spec_members, .size = sizeof(tn_field_spec)},
    {"Enumerator", .members = tn_enumerator_members, .size = sizeof(tn_enumerator)},
    {"RecordOptions", .members = tn_record_options_members, .size = sizeof(tn_record_options)},
    {"FieldOptions", .members = tn_field_options_members, .size = sizeof(tn_field_options)},
    {"TypedefOptions", .members = tn_typedef_options_members, .size = sizeof(tn_typedef_options)},
    {"TagLayout", .members = tn_tag_layout_members, .size = sizeof(tn_tag_layout)},
    {"Clause", .members = tn_clause_members, .size = sizeof(tn_clause)},
    {"Explanation", .members = tn_explanation_members, .size = sizeof(tn_explanation)},
    {"Explainer", .members = tn_explainer_members, .size = sizeof(tn_explainer)},
    {"Metadata", .members = tn_metadata_members, .size = sizeof(tn_metadata)},
    {"Witnesses", .members = tn_witnesses_members, .size = sizeof(tn_witnesses)},
    {"Problem", .members = tn_problem_members, .size = sizeof(tn_problem)},
    {"BytesRecord", .members = tn_bytes_members, .size = sizeof(tn_bytes)},
    {"EntryResult", .members = tn_entry_result_members, .size = sizeof(tn_entry_result)},
    {"ImportOptions", .members = tn_import_options_members, .size = sizeof(tn_import_options)},
    {"CompileOptions", .members = tn_compile_options_members, .size = sizeof(tn_compile_options)},
    {"LinkOptions", .members = tn_link_options_members, .size = sizeof(tn_link_options)},
    {"JitOptions", .members = tn_jit_options_members, .size = sizeof(tn_jit_options)},
    {"CodeSite", .members = tn_code_site_members, .size = sizeof(tn_code_site)},
    {"AsmOperand", .members = tn_asm_operand_members, .size = sizeof(tn_asm_operand)},
    {"UnfitValue", .members = tn_unfit_value_members, .size = sizeof(tn_unfit_value)},
    {"Change", .members = tn_change_members, .size = sizeof(tn_change)},
    {"Changes", .members = tn_changes_members, .size = sizeof(tn_changes)},
    {"Timing", .members = tn_timing_members, .size = sizeof(tn_timing)},
    {0},
};
const Constant constants[] = {
    {"TN_PASS_NOTHING", .which = OF_tn_passing, .text = "NOTHING"},
    {"TN_PASS_DIRECT", .which = OF_tn_passing, .text = "DIRECT"},
    {"TN_PASS_INDIRECT", .which = OF_tn_passing, .text = "INDIRECT"},
    {"TN_PASS_BORROWED", .which = OF_tn_passing, .text = "BORROWED"},
    {"TN_PIECE_INTEGER_REGISTER", .which = OF_tn_piece_kind, .text = "INTEGER_REGISTER"},
    {"TN_PIECE_FLOAT_REGISTER", .which = OF_tn_piece_kind, .text = "FLOAT_REGISTER"},
    {"TN_PIECE_STACK", .which = OF_tn_piece_kind, .text = "STACK"},
    {"TN_EXTEND_NONE", .which = OF_tn_extension, .text = "NONE"},
    {"TN_EXTEND_ZERO", .which = OF_tn_extension, .text = "ZERO"},
    {"TN_EXTEND_SIGN", .which = OF_tn_extension, .text = "SIGN"},
    {"TN_OK", .which = OF_tn_error_code, .text = "OK"},
    {"TN_ERROR_MEMORY", .which = OF_tn_error_code, .text = "MEMORY"},
    {"TN_ERROR_HANDLE", .which = OF_tn_error_code, .text = "HANDLE"},
    {"TN_ERROR_ARGUMENT", .which = OF_tn_error_code, .text = "ARGUMENT"},
    {"TN_ERROR_TYPE", .which = OF_tn_error_code, .text = "TYPE"},
    {"TN_ERROR_CONST", .which = OF_tn_error_code, .text = "CONST"},
    {"TN_ERROR_CYCLE", .which = OF_tn_error_code, .text = "CYCLE"},
    {"TN_ERROR_CALLBACK", .which = OF_tn_error_code, .text = "CALLBACK"},
    {"TN_ERROR_LIMIT", .which = OF_tn_error_code, .text = "LIMIT"},
    {"TN_ERROR_FLOW", .which = OF_tn_error_code, .text = "FLOW"},
    {"TN_ERROR_STATE", .which = OF_tn_error_code, .text = "STATE"},
    {"TN_ERROR_SYMBOL", .which = OF_tn_error_code, .text = "SYMBOL"},
    {"TN_ERROR_TARGET", .which = OF_tn_error_code, .text = "TARGET"},
    {"TN_ERROR_BACKEND", .which = OF_tn_error_code, .text = "BACKEND"},
    {"TN_ERROR_OUTPUT", .which = OF_tn_error_code, .text = "OUTPUT"},
    {"TN_HINT_NONE", .which = OF_tn_hint, .text = "NONE"},
    {"TN_HINT_LIKELY", .which = OF_tn_hint, .text = "LIKELY"},
    {"TN_HINT_UNLIKELY", .which = OF_tn_hint, .text = "UNLIKELY"},
    {"TN_KIND_NONE", .which = OF_tn_kind, .text = "NONE"},
    {"TN_KIND_VOID", .which = OF_tn_kind, .text = "VOID"},
    {"TN_KIND_BOOL", .which = OF_tn_kind, .text = "BOOL"},
    {"TN_KIND_INT", .which = OF_tn_kind, .text = "INT"},
    {"TN_KIND_FLOAT", .which = OF_tn_kind, .text = "FLOAT"},
    {"TN_KIND_POINTER", .which = OF_tn_kind, .text = "POINTER"},
    {"TN_KIND_SLICE", .which = OF_tn_kind, .text = "SLICE"},
    {"TN_KIND_ARRAY", .which = OF_tn_kind, .text = "ARRAY"},
    {"TN_KIND_VECTOR", .which = OF_tn_kind, .text = "VECTOR"},
    {"TN_KIND_ENUM", .which = OF_tn_kind, .text = "ENUM"},
    {"TN_KIND_STRUCT", .which = OF_tn_kind, .text = "STRUCT"},
    {"TN_KIND_UNION", .which = OF_tn_kind, .text = "UNION"},
    {"TN_KIND_TAGGED_UNION", .which = OF_tn_kind, .text = "TAGGED_UNION"},
    {"TN_KIND_OPTIONAL", .which = OF_tn_kind, .text = "OPTIONAL"},
    {"TN_KIND_FUNCTION", .which = OF_tn_kind, .text = "FUNCTION"},
    {"TN_KIND_OPAQUE", .which = OF_tn_kind, .text = "OPAQUE"},
    {"TN_KIND_PARAMETER", .which = OF_tn_kind, .text = "PARAMETER"},
    {"TN_KIND_COUNT", .which = OF_tn_kind, .text = "COUNT"},
    {"TN_C_CHAR", .which = OF_tn_c_type, .text = "CHAR"},
    {"TN_C_SHORT", .which = OF_tn_c_type, .text = "SHORT"},
    {"TN_C_USHORT", .which = OF_tn_c_type, .text = "USHORT"},
    {"TN_C_INT", .which = OF_tn_c_type, .text = "INT"},
    {"TN_C_UINT", .which = OF_tn_c_type, .text = "UINT"},
    {"TN_C_LONG", .which = OF_tn_c_type, .text = "LONG"},
    {"TN_C_ULONG", .which = OF_tn_c_type, .text = "ULONG"},
    {"TN_C_LONG_LONG", .which = OF_tn_c_type, .text = "LONG_LONG"},
    {"TN_C_ULONG_LONG", .which = OF_tn_c_type, .text = "ULONG_LONG"},
    {"TN_C_LONG_DOUBLE", .which = OF_tn_c_type, .text = "LONG_DOUBLE"},
    {"TN_C_VA_LIST", .which = OF_tn_c_type, .text = "VA_LIST"},
    {"TN_POINTER_CONST", .which = OF_tn_pointer_flag, .text = "CONST"},
    {"TN_POINTER_VOLATILE", .which = OF_tn_pointer_flag, .text = "VOLATILE"},
    {"TN_POINTER_MANY", .which = OF_tn_pointer_flag, .text = "MANY"},
    {"TN_POINTER_ALLOW_ZERO", .which = OF_tn_pointer_flag, .text = "ALLOW_ZERO"},
    {"TN_POINTER_MANAGED", .which = OF_tn_pointer_flag, .text = "MANAGED"},
    {"TN_SIGNATURE_VARIADIC", .which = OF_tn_signature_flag, .text = "VARIADIC"},
    {"TN_SIGNATURE_TENON", .which = OF_tn_signature_flag, .text = "TENON"},
    {"TN_SIGNATURE_TAIL", .which = OF_tn_signature_flag, .text = "TAIL"},
    {"TN_TRAIT_SIGNED", .which = OF_tn_trait, .text = "SIGNED"},
    {"TN_TRAIT_NON_EXHAUSTIVE", .which = OF_tn_trait, .text = "NON_EXHAUSTIVE"},
    {"TN_TRAIT_PACKED", .which = OF_tn_trait, .text = "PACKED"},
    {"TN_TRAIT_C_LAYOUT", .which = OF_tn_trait, .text = "C_LAYOUT"},
    {"TN_TRAIT_TUPLE", .which = OF_tn_trait, .text = "TUPLE"},
    {"TN_TRAIT_ERROR_SET", .which = OF_tn_trait, .text = "ERROR_SET"},
    {"TN_TRAIT_ERROR_UNION", .which = OF_tn_trait, .text = "ERROR_UNION"},
    {"TN_TRAIT_SENTINEL", .which = OF_tn_trait, .text = "SENTINEL"},
    {"TN_TRAIT_FLOAT_BITS", .which = OF_tn_trait, .text = "FLOAT_BITS"},
    {"TN_TRAIT_HOST", .which = OF_tn_trait, .text = "HOST"},
    {"TN_TRAIT_POINTER_SIZED", .which = OF_tn_trait, .text = "POINTER_SIZED"},
    {"TN_TRAIT_C_LONG", .which = OF_tn_trait, .text = "C_LONG"},
    {"TN_TRAIT_STRING", .which = OF_tn_trait, .text = "STRING"},
    {"TN_FUNC_NORETURN", .which = OF_tn_func_attribute, .text = "NORETURN"},
    {"TN_FUNC_COLD", .which = OF_tn_func_attribute, .text = "COLD"},
    {"TN_FUNC_INLINE", .which = OF_tn_func_attribute, .text = "INLINE"},
    {"TN_FUNC_NOINLINE", .which = OF_tn_func_attribute, .text = "NOINLINE"},
    {"TN_FUNC_READONLY", .which = OF_tn_func_attribute, .text = "READONLY"},
    {"TN_FUNC_REPLACEABLE", .which = OF_tn_func_attribute, .text = "REPLACEABLE"},
    {"TN_FUNC_RETURNS_TWICE", .which = OF_tn_func_attribute, .text = "RETURNS_TWICE"},
    {"TN_FUNC_INLINE_HINT", .which = OF_tn_func_attribute, .text = "INLINE_HINT"},
    {"TN_FUNC_NO_UNWIND", .which = OF_tn_func_attribute, .text = "NO_UNWIND"},
    {"TN_PARAM_NOALIAS", .which = OF_tn_param_attribute, .text = "NOALIAS"},
    {"TN_PARAM_NONNULL", .which = OF_tn_param_attribute, .text = "NONNULL"},
    {"TN_PARAM_READONLY", .which = OF_tn_param_attribute, .text = "READONLY"},
    {"TN_GLOBAL_CONST", .which = OF_tn_global_flag, .text = "CONST"},
    {"TN_GLOBAL_THREAD_LOCAL", .which = OF_tn_global_flag, .text = "THREAD_LOCAL"},
    {"TN_LINKAGE_EXTERNAL", .which = OF_tn_linkage, .text = "EXTERNAL"},
    {"TN_LINKAGE_INTERNAL", .which = OF_tn_linkage, .text = "INTERNAL"},
    {"TN_LINKAGE_WEAK", .which = OF_tn_linkage, .text = "WEAK"},
    {"TN_LINKAGE_DISCARDABLE", .which = OF_tn_linkage, .text = "DISCARDABLE"},
    {"TN_LINKAGE_COMMON", .which = OF_tn_linkage, .text = "COMMON"},
    {"TN_VISIBILITY_DEFAULT", .which = OF_tn_visibility, .text = "DEFAULT"},
    {"TN_VISIBILITY_HIDDEN", .which = OF_tn_visibility, .text = "HIDDEN"},
    {"TN_VISIBILITY_PROTECTED", .which = OF_tn_visibility, .text = "PROTECTED"},
    {"TN_LAYOUT_AUTO", .which = OF_tn_layout, .text = "AUTO"},
    {"TN_LAYOUT_C", .which = OF_tn_layout, .text = "C"},
    {"TN_LAYOUT_PACKED", .which = OF_tn_layout, .text = "PACKED"},
    {"TN_CLAUSE_CLEANUP", .which = OF_tn_clause_kind, .text = "CLEANUP"},
    {"TN_CLAUSE_CATCH", .which = OF_tn_clause_kind, .text = "CATCH"},
    {"TN_CLAUSE_FILTER", .which = OF_tn_clause_kind, .text = "FILTER"},
    {"TN_WITNESS_BITWISE_COPYABLE", .which = OF_tn_witness_flag, .text = "BITWISE_COPYABLE"},
    {"TN_WITNESS_BITWISE_TAKABLE", .which = OF_tn_witness_flag, .text = "BITWISE_TAKABLE"},
    {"TN_WITNESS_NOTHING_TO_DESTROY", .which = OF_tn_witness_flag, .text = "NOTHING_TO_DESTROY"},
    {"TN_WITNESS_NON_COPYABLE", .which = OF_tn_witness_flag, .text = "NON_COPYABLE"},
    {"TN_WITNESS_TRIVIAL", .which = OF_tn_witness_flag, .text = "TRIVIAL"},
    {"TN_STATUS_OK", .which = OF_tn_status, .text = "OK"},
    {"TN_STATUS_NO_FUNCTION", .which = OF_tn_status, .text = "NO_FUNCTION"},
    {"TN_STATUS_CUT_SHORT", .which = OF_tn_status, .text = "CUT_SHORT"},
    {"TN_STATUS_LEFT_OVER", .which = OF_tn_status, .text = "LEFT_OVER"},
    {"TN_STATUS_INVALID_VALUE", .which = OF_tn_status, .text = "INVALID_VALUE"},
    {"TN_STATUS_TOO_LARGE", .which = OF_tn_status, .text = "TOO_LARGE"},
    {"TN_STATUS_NO_MEMORY", .which = OF_tn_status, .text = "NO_MEMORY"},
    {"TN_STATUS_NO_ENCODING", .which = OF_tn_status, .text = "NO_ENCODING"},
    {"TN_STATUS_MISMATCH", .which = OF_tn_status, .text = "MISMATCH"},
    {"TN_STATUS_BAD_FILE", .which = OF_tn_status, .text = "BAD_FILE"},
    {"TN_STATUS_NO_TABLE", .which = OF_tn_status, .text = "NO_TABLE"},
    {"TN_STATUS_OTHER_VERSION", .which = OF_tn_status, .text = "OTHER_VERSION"},
    {"TN_STATUS_PANIC", .which = OF_tn_status, .text = "PANIC"},
    {"TN_STATUS_CANNOT_MIGRATE", .which = OF_tn_status, .text = "CANNOT_MIGRATE"},
    {"TN_STATUS_NO_VARIABLE", .which = OF_tn_status, .text = "NO_VARIABLE"},
    {"TN_STATUS_BAD_MODULE", .which = OF_tn_status, .text = "BAD_MODULE"},
    {"TN_O0", .which = OF_tn_optimization, .text = "O0"},
    {"TN_O1", .which = OF_tn_optimization, .text = "O1"},
    {"TN_O2", .which = OF_tn_optimization, .text = "O2"},
    {"TN_O3", .which = OF_tn_optimization, .text = "O3"},
    {"TN_OS", .which = OF_tn_optimization, .text = "OS"},
    {"TN_BACKEND_DEFAULT", .which = OF_tn_backend, .text = "DEFAULT"},
    {"TN_BACKEND_LLVM", .which = OF_tn_backend, .text = "LLVM"},
    {"TN_BACKEND_DIRECT", .which = OF_tn_backend, .text = "DIRECT"},
    {"TN_FORMAT_OBJECT", .which = OF_tn_format, .text = "OBJECT"},
    {"TN_FORMAT_EXECUTABLE", .which = OF_tn_format, .text = "EXECUTABLE"},
    {"TN_FORMAT_SHARED", .which = OF_tn_format, .text = "SHARED"},
    {"TN_FORMAT_ASSEMBLY", .which = OF_tn_format, .text = "ASSEMBLY"},
    {"TN_FORMAT_LLVM_IR", .which = OF_tn_format, .text = "LLVM_IR"},
    {"TN_FORMAT_IR", .which = OF_tn_format, .text = "IR"},
    {"TN_FORMAT_MODULE", .which = OF_tn_format, .text = "MODULE"},
    {"TN_THREAD_GENERAL_DYNAMIC", .which = OF_tn_thread_model, .text = "GENERAL_DYNAMIC"},
    {"TN_THREAD_LOCAL_DYNAMIC", .which = OF_tn_thread_model, .text = "LOCAL_DYNAMIC"},
    {"TN_THREAD_INITIAL_EXEC", .which = OF_tn_thread_model, .text = "INITIAL_EXEC"},
    {"TN_THREAD_LOCAL_EXEC", .which = OF_tn_thread_model, .text = "LOCAL_EXEC"},
    {"TN_ASM_VOLATILE", .which = OF_tn_asm_flag, .text = "VOLATILE"},
    {"TN_ASM_INTEL", .which = OF_tn_asm_flag, .text = "INTEL"},
    {"TN_ASM_ALIGN_STACK", .which = OF_tn_asm_flag, .text = "ALIGN_STACK"},
    {"TN_ADD", .which = OF_tn_op, .text = "ADD"},
    {"TN_SUB", .which = OF_tn_op, .text = "SUB"},
    {"TN_MUL", .which = OF_tn_op, .text = "MUL"},
    {"TN_DIV", .which = OF_tn_op, .text = "DIV"},
    {"TN_DIV_FLOOR", .which = OF_tn_op, .text = "DIV_FLOOR"},
    {"TN_DIV_EXACT", .which = OF_tn_op, .text = "DIV_EXACT"},
    {"TN_REM", .which = OF_tn_op, .text = "REM"},
    {"TN_MOD", .which = OF_tn_op, .text = "MOD"},
    {"TN_MIN", .which = OF_tn_op, .text = "MIN"},
    {"TN_MAX", .which = OF_tn_op, .text = "MAX"},
    {"TN_AND", .which = OF_tn_op, .text = "AND"},
    {"TN_OR", .which = OF_tn_op, .text = "OR"},
    {"TN_XOR", .which = OF_tn_op, .text = "XOR"},
    {"TN_SHL", .which = OF_tn_op, .text = "SHL"},
    {"TN_SHR", .which = OF_tn_op, .text = "SHR"},
    {"TN_SHL_EXACT", .which = OF_tn_op, .text = "SHL_EXACT"},
    {"TN_SHR_EXACT", .which = OF_tn_op, .text = "SHR_EXACT"},
    {"TN_ROTATE_LEFT", .which = OF_tn_op, .text = "ROTATE_LEFT"},
    {"TN_ROTATE_RIGHT", .which = OF_tn_op, .text = "ROTATE_RIGHT"},
    {"TN_CHECKED", .which = OF_tn_mode, .text = "CHECKED"},
    {"TN_UNCHECKED", .which = OF_tn_mode, .text = "UNCHECKED"},
    {"TN_WRAPPING", .which = OF_tn_mode, .text = "WRAPPING"},
    {"TN_SATURATING", .which = OF_tn_mode, .text = "SATURATING"},
    {"TN_NOT", .which = OF_tn_unary_op, .text = "NOT"},
    {"TN_ABS", .which = OF_tn_unary_op, .text = "ABS"},
    {"TN_LEADING_ZEROS", .which = OF_tn_unary_op, .text = "LEADING_ZEROS"},
    {"TN_TRAILING_ZEROS", .which = OF_tn_unary_op, .text = "TRAILING_ZEROS"},
    {"TN_POPULATION", .which = OF_tn_unary_op, .text = "POPULATION"},
    {"TN_BYTE_SWAP", .which = OF_tn_unary_op, .text = "BYTE_SWAP"},
    {"TN_BIT_REVERSE", .which = OF_tn_unary_op, .text = "BIT_REVERSE"},
    {"TN_SQRT", .which = OF_tn_unary_op, .text = "SQRT"},
    {"TN_FLOOR", .which = OF_tn_unary_op, .text = "FLOOR"},
    {"TN_CEIL", .which = OF_tn_unary_op, .text = "CEIL"},
    {"TN_TRUNC", .which = OF_tn_unary_op, .text = "TRUNC"},
    {"TN_ROUND", .which = OF_tn_unary_op, .text = "ROUND"},
    {"TN_SIN", .which = OF_tn_unary_op, .text = "SIN"},
    {"TN_COS", .which = OF_tn_unary_op, .text = "COS"},
    {"TN_TAN", .which = OF_tn_unary_op, .text = "TAN"},
    {"TN_EXP", .which = OF_tn_unary_op, .text = "EXP"},
    {"TN_EXP2", .which = OF_tn_unary_op, .text = "EXP2"},
    {"TN_LOG", .which = OF_tn_unary_op, .text = "LOG"},
    {"TN_LOG2", .which = OF_tn_unary_op, .text = "LOG2"},
    {"TN_LOG10", .which = OF_tn_unary_op, .text = "LOG10"},
    {"TN_EQ", .which = OF_tn_comparison, .text = "EQ"},
    {"TN_NE", .which = OF_tn_comparison, .text = "NE"},
    {"TN_LT", .which = OF_tn_comparison, .text = "LT"},
    {"TN_LE", .which = OF_tn_comparison, .text = "LE"},
    {"TN_GT", .which = OF_tn_comparison, .text = "GT"},
    {"TN_GE", .which = OF_tn_comparison, .text = "GE"},
    {"TN_RELAXED", .which = OF_tn_ordering, .text = "RELAXED"},
    {"TN_ACQUIRE", .which = OF_tn_ordering, .text = "ACQUIRE"},
    {"TN_RELEASE", .which = OF_tn_ordering, .text = "RELEASE"},
    {"TN_ACQUIRE_RELEASE", .which = OF_tn_ordering, .text = "ACQUIRE_RELEASE"},
    {"TN_SEQUENTIAL", .which = OF_tn_ordering, .text = "SEQUENTIAL"},
    {"TN_ATOMIC_EXCHANGE", .which = OF_tn_atomic_op, .text = "EXCHANGE"},
    {"TN_ATOMIC_ADD", .which = OF_tn_atomic_op, .text = "ADD"},
    {"TN_ATOMIC_SUB", .which = OF_tn_atomic_op, .text = "SUB"},
    {"TN_ATOMIC_AND", .which = OF_tn_atomic_op, .text = "AND"},
    {"TN_ATOMIC_NAND", .which = OF_tn_atomic_op, .text = "NAND"},
    {"TN_ATOMIC_OR", .which = OF_tn_atomic_op, .text = "OR"},
    {"TN_ATOMIC_XOR", .which = OF_tn_atomic_op, .text = "XOR"},
    {"TN_ATOMIC_MIN", .which = OF_tn_atomic_op, .text = "MIN"},
    {"TN_ATOMIC_MAX", .which = OF_tn_atomic_op, .text = "MAX"},
    {"TN_RELOAD_UNCHANGED", .which = OF_tn_reload_outcome, .text = "UNCHANGED"},
    {"TN_RELOAD_DONE", .which = OF_tn_reload_outcome, .text = "DONE"},
    {"TN_RELOAD_REFUSED", .which = OF_tn_reload_outcome, .text = "REFUSED"},
    {"TN_CHANGE_ADDED", .which = OF_tn_change_kind, .text = "ADDED"},
    {"TN_CHANGE_REMOVED", .which = OF_tn_change_kind, .text = "REMOVED"},
    {"TN_CHANGE_RENAMED", .which = OF_tn_change_kind, .text = "RENAMED"},
    {"TN_CHANGE_MOVED", .which = OF_tn_change_kind, .text = "MOVED"},
    {"TN_CHANGE_RETYPED", .which = OF_tn_change_kind, .text = "RETYPED"},
    {"TN_CHANGE_REORDERED", .which = OF_tn_change_kind, .text = "REORDERED"},
    {"TN_CHANGE_FUNCTION", .which = OF_tn_change_subject, .text = "FUNCTION"},
    {"TN_CHANGE_VARIABLE", .which = OF_tn_change_subject, .text = "VARIABLE"},
    {"TN_CHANGE_TYPE", .which = OF_tn_change_subject, .text = "TYPE"},
    {"TN_CHANGE_FIELD", .which = OF_tn_change_subject, .text = "FIELD"},
    {"TN_CHANGE_VARIANT", .which = OF_tn_change_subject, .text = "VARIANT"},
    {"TN_PHASE_PARSING", .which = OF_tn_phase, .text = "PARSING"},
    {"TN_PHASE_ANALYSIS", .which = OF_tn_phase, .text = "ANALYSIS"},
    {"TN_PHASE_CODE_GENERATION", .which = OF_tn_phase, .text = "CODE_GENERATION"},
    {"TN_PHASE_EMIT", .which = OF_tn_phase, .text = "EMIT"},
    {"TN_PHASE_LINK", .which = OF_tn_phase, .text = "LINK"},
    {"TN_COUNTER_TYPES", .which = OF_tn_counter, .text = "TYPES"},
    {"TN_COUNTER_LLVM_TYPES", .which = OF_tn_counter, .text = "LLVM_TYPES"},
    {"TN_COUNTER_UNITS", .which = OF_tn_counter, .text = "UNITS"},
    {"TN_DECODE_ALLOWANCE", .number = TN_DECODE_ALLOWANCE},
    {"TN_DECODE_GROWTH", .number = TN_DECODE_GROWTH},
    {"TN_DEFAULT_PRIORITY", .number = TN_DEFAULT_PRIORITY},
    {"TN_MAX_PARAMETERS", .number = TN_MAX_PARAMETERS},
    {"TN_MAX_VALUE_DEPTH", .number = TN_MAX_VALUE_DEPTH},
    {"TN_PART_CHILD", .number = TN_PART_CHILD},
    {"TN_TABLE_MAGIC", .number = TN_TABLE_MAGIC},
    {"TN_TABLE_SYMBOL", .text = TN_TABLE_SYMBOL},
    {"TN_TABLE_VERSION", .number = TN_TABLE_VERSION},
    {0},
};

static const Member pointer_options_lazy_pointee_members[] = {
    {0},
};
static tn_type pointer_options_lazy_pointee(tn_context * cx, void * data) {
    Slots slots = {0};
    AT(tn_context *, 1) = cx;
    AT(void *, 2) = data;
    call_back(&callbacks[BACK_pointer_options_lazy_pointee], data, slots);
    return AT(tn_type, 0);
}

static const Member pointer_options_lazy_alignment_members[] = {
    {"number", FORM_OUT, SLOT(3), .item = FORM_UNSIGNED, .size = sizeof(uint64_t)},
    {0},
};
static bool pointer_options_lazy_alignment(tn_context * cx, void * data, uint64_t * number) {
    Slots slots = {0};
    AT(tn_context *, 1) = cx;
    AT(void *, 2) = data;
    AT(uint64_t *, 3) = number;
    call_back(&callbacks[BACK_pointer_options_lazy_alignment], data, slots);
    return AT(bool, 0);
}

static const Member record_options_lazy_fields_members[] = {
    {"record", FORM_HANDLE, SLOT(3), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
static bool record_options_lazy_fields(tn_context * cx, void * data, tn_type record) {
    Slots slots = {0};
    AT(tn_context *, 1) = cx;
    AT(void *, 2) = data;
    AT(tn_type, 3) = record;
    call_back(&callbacks[BACK_record_options_lazy_fields], data, slots);
    return AT(bool, 0);
}

static const Member record_options_lazy_witnesses_members[] = {
    {"record", FORM_HANDLE, SLOT(3), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
static bool record_options_lazy_witnesses(tn_context * cx, void * data, tn_type record) {
    Slots slots = {0};
    AT(tn_context *, 1) = cx;
    AT(void *, 2) = data;
    AT(tn_type, 3) = record;
    call_back(&callbacks[BACK_record_options_lazy_witnesses], data, slots);
    return AT(bool, 0);
}

static const Member field_options_lazy_alignment_members[] = {
    {"number", FORM_OUT, SLOT(3), .item = FORM_UNSIGNED, .size = sizeof(uint64_t)},
    {0},
};
static bool field_options_lazy_alignment(tn_context * cx, void * data, uint64_t * number) {
    Slots slots = {0};
    AT(tn_context *, 1) = cx;
    AT(void *, 2) = data;
    AT(uint64_t *, 3) = number;
    call_back(&callbacks[BACK_field_options_lazy_alignment], data, slots);
    return AT(bool, 0);
}

static const Member explainer_explain_members[] = {
    {"own", FORM_UNSIGNED, SLOT(2), .size = sizeof(uintptr_t)},
    {"explanation", FORM_OUT, SLOT(3), .item = FORM_RECORD, .which = OF_tn_explanation, .size = sizeof(tn_explanation)},
    {0},
};
static bool explainer_explain(void * data, const void * own, tn_explanation * explanation) {
    Slots slots = {0};
    AT(void *, 1) = data;
    AT(const void *, 2) = own;
    AT(tn_explanation *, 3) = explanation;
    call_back(&callbacks[BACK_explainer_explain], data, slots);
    return AT(bool, 0);
}

static const Member explainer_part_members[] = {
    {"own", FORM_UNSIGNED, SLOT(2), .size = sizeof(uintptr_t)},
    {"index", FORM_UNSIGNED, SLOT(3), .size = sizeof(uint32_t)},
    {"part", FORM_OUT, SLOT(4), .item = FORM_UNSIGNED, .size = sizeof(uintptr_t)},
    {0},
};
static bool explainer_part(void * data, const void * own, uint32_t index, void ** part) {
    Slots slots = {0};
    AT(void *, 1) = data;
    AT(const void *, 2) = own;
    AT(uint32_t, 3) = index;
    AT(void **, 4) = part;
    call_back(&callbacks[BACK_explainer_part], data, slots);
    return AT(bool, 0);
}

static const Member compile_options_progress_members[] = {
    {"units_done", FORM_UNSIGNED, SLOT(2), .size = sizeof(uint32_t)},
    {"unit_count", FORM_UNSIGNED, SLOT(3), .size = sizeof(uint32_t)},
    {0},
};
static void compile_options_progress(void * data, uint32_t units_done, uint32_t unit_count) {
    Slots slots = {0};
    AT(void *, 1) = data;
    AT(uint32_t, 2) = units_done;
    AT(uint32_t, 3) = unit_count;
    call_back(&callbacks[BACK_compile_options_progress], data, slots);
}

static const Member array_lazy_length_members[] = {
    {"number", FORM_OUT, SLOT(3), .item = FORM_UNSIGNED, .size = sizeof(uint64_t)},
    {0},
};
static bool array_lazy_length(tn_context * cx, void * data, uint64_t * number) {
    Slots slots = {0};
    AT(tn_context *, 1) = cx;
    AT(void *, 2) = data;
    AT(uint64_t *, 3) = number;
    call_back(&callbacks[BACK_array_lazy_length], data, slots);
    return AT(bool, 0);
}

static const Member call_guarded_function_members[] = {
    {0},
};
static void call_guarded_function(void * data) {
    Slots slots = {0};
    AT(void *, 1) = data;
    call_back(&callbacks[BACK_call_guarded_function], data, slots);
}

static const Member reloadable_convert_converter_members[] = {
    {"value", FORM_POINTER, SLOT(2), .which = OF_tn_unfit_value, .size = sizeof(tn_unfit_value)},
    {0},
};
static bool reloadable_convert_converter(void * data, const tn_unfit_value * value) {
    Slots slots = {0};
    AT(void *, 1) = data;
    AT(const tn_unfit_value *, 2) = value;
    call_back(&callbacks[BACK_reloadable_convert_converter], data, slots);
    return AT(bool, 0);
}

static const Member visit_roots_visit_members[] = {
    {"root", FORM_ADDRESS, SLOT(1), .size = sizeof(void *)},
    {0},
};
static void visit_roots_visit(void ** root, void * data) {
    Slots slots = {0};
    AT(void **, 1) = root;
    AT(void *, 2) = data;
    call_back(&callbacks[BACK_visit_roots_visit], data, slots);
}

const Callback callbacks[] = {
    {{"pointer_options_lazy_pointee", pointer_options_lazy_pointee_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, (tn_function_pointer)pointer_options_lazy_pointee},
    {{"pointer_options_lazy_alignment", pointer_options_lazy_alignment_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, 0}, (tn_function_pointer)pointer_options_lazy_alignment},
    {{"record_options_lazy_fields", record_options_lazy_fields_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, 0}, (tn_function_pointer)record_options_lazy_fields},
    {{"record_options_lazy_witnesses", record_options_lazy_witnesses_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, 0}, (tn_function_pointer)record_options_lazy_witnesses},
    {{"field_options_lazy_alignment", field_options_lazy_alignment_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, 0}, (tn_function_pointer)field_options_lazy_alignment},
    {{"explainer_explain", explainer_explain_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, 0}, (tn_function_pointer)explainer_explain},
    {{"explainer_part", explainer_part_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, 0}, (tn_function_pointer)explainer_part},
    {{"compile_options_progress", compile_options_progress_members, {"", FORM_VOID, 0}, FORBIDS_CALLS}, (tn_function_pointer)compile_options_progress},
    {{"array_lazy_length", array_lazy_length_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, 0}, (tn_function_pointer)array_lazy_length},
    {{"call_guarded_function", call_guarded_function_members, {"", FORM_VOID, 0}, 0}, (tn_function_pointer)call_guarded_function},
    {{"reloadable_convert_converter", reloadable_convert_converter_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, 0}, (tn_function_pointer)reloadable_convert_converter},
    {{"visit_roots_visit", visit_roots_visit_members, {"", FORM_VOID, 0}, 0}, (tn_function_pointer)visit_roots_visit},
    {0},
};

static const Member tn_routes_of_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"signature", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"tail", FORM_LIST, SLOT(3), .item = FORM_HANDLE, .which = OF_tn_type, .size = sizeof(tn_type), .partner = SLOT(4), .count_size = sizeof(size_t), .flags = HAS_DEFAULT},
    {0},
};
ENTRY(tn_routes_of, 0, AT(const tn_call_routes *, 0) = tn_routes_of(AT(void *, 1), AT(tn_type, 2), AT(void *, 3), AT(size_t, 4)))

static const Member tn_begin_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"function", FORM_HANDLE, SLOT(2), .which = OF_tn_func, .size = sizeof(tn_func)},
    {0},
};
ENTRY(tn_begin, 1, AT(tn_builder *, 0) = tn_begin(AT(void *, 1), AT(tn_func, 2)))

static const Member tn_end_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {0},
};
ENTRY(tn_end, 2, AT(bool, 0) = tn_end(AT(void *, 1)))

static const Member tn_builder_failed_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {0},
};
ENTRY(tn_builder_failed, 3, AT(bool, 0) = tn_builder_failed(AT(void *, 1)))

static const Member tn_builder_module_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {0},
};
ENTRY(tn_builder_module, 4, AT(tn_module *, 0) = tn_builder_module(AT(void *, 1)))

static const Member tn_set_location_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"location", FORM_RECORD, SLOT(2), .which = OF_tn_location, .size = sizeof(tn_location), .flags = MAY_BE_NONE},
    {0},
};
ENTRY(tn_set_location, 5, tn_set_location(AT(void *, 1), AT(tn_location, 2)))

static const Member tn_param_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"index", FORM_UNSIGNED, SLOT(2), .size = sizeof(uint32_t)},
    {0},
};
ENTRY(tn_param, 6, AT(tn_value, 0) = tn_param(AT(void *, 1), AT(uint32_t, 2)))

static const Member tn_value_type_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"value", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value)},
    {0},
};
ENTRY(tn_value_type, 7, AT(tn_type, 0) = tn_value_type(AT(void *, 1), AT(tn_value, 2)))

static const Member tn_int_value_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"value", FORM_SIGNED, SLOT(3), .size = sizeof(int64_t)},
    {0},
};
ENTRY(tn_int_value, 8, AT(tn_value, 0) = tn_int_value(AT(void *, 1), AT(tn_type, 2), AT(int64_t, 3)))

static const Member tn_uint_value_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"value", FORM_UNSIGNED, SLOT(3), .size = sizeof(uint64_t)},
    {0},
};
ENTRY(tn_uint_value, 9, AT(tn_value, 0) = tn_uint_value(AT(void *, 1), AT(tn_type, 2), AT(uint64_t, 3)))

static const Member tn_wide_value_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"value", FORM_WIDE, SLOT(3), .size = sizeof(tn_wide)},
    {0},
};
ENTRY(tn_wide_value, 10, AT(tn_value, 0) = tn_wide_value(AT(void *, 1), AT(tn_type, 2), AT(tn_wide, 3)))

static const Member tn_float_value_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"value", FORM_DOUBLE, SLOT(3), .size = sizeof(double)},
    {0},
};
ENTRY(tn_float_value, 11, AT(tn_value, 0) = tn_float_value(AT(void *, 1), AT(tn_type, 2), AT(double, 3)))

static const Member tn_bool_value_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"value", FORM_BOOL, SLOT(2), .size = sizeof(bool)},
    {0},
};
ENTRY(tn_bool_value, 12, AT(tn_value, 0) = tn_bool_value(AT(void *, 1), AT(bool, 2)))

static const Member tn_void_value_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {0},
};
ENTRY(tn_void_value, 13, AT(tn_value, 0) = tn_void_value(AT(void *, 1)))

static const Member tn_string_value_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"bytes", FORM_BYTES, SLOT(2), .partner = SLOT(3), .count_size = sizeof(size_t), .flags = TAKES_TEXT},
    {0},
};
ENTRY(tn_string_value, 14, AT(tn_value, 0) = tn_string_value(AT(void *, 1), AT(void *, 2), AT(size_t, 3)))

static const Member tn_undefined_value_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_undefined_value, 15, AT(tn_value, 0) = tn_undefined_value(AT(void *, 1), AT(tn_type, 2)))

static const Member tn_const_value_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"constant", FORM_HANDLE, SLOT(2), .which = OF_tn_const, .size = sizeof(tn_const)},
    {0},
};
ENTRY(tn_const_value, 16, AT(tn_value, 0) = tn_const_value(AT(void *, 1), AT(tn_const, 2)))

static const Member tn_func_value_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"function", FORM_HANDLE, SLOT(2), .which = OF_tn_func, .size = sizeof(tn_func)},
    {0},
};
ENTRY(tn_func_value, 17, AT(tn_value, 0) = tn_func_value(AT(void *, 1), AT(tn_func, 2)))

static const Member tn_make_aggregate_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"items", FORM_LIST, SLOT(3), .item = FORM_HANDLE, .which = OF_tn_value, .size = sizeof(tn_value), .partner = SLOT(4), .count_size = sizeof(size_t), .hint = HINT_PART, .source = 1},
    {0},
};
ENTRY(tn_make_aggregate, 18, AT(tn_value, 0) = tn_make_aggregate(AT(void *, 1), AT(tn_type, 2), AT(void *, 3), AT(size_t, 4)))

static const Member tn_make_variant_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"index", FORM_UNSIGNED, SLOT(3), .size = sizeof(uint32_t)},
    {"payload", FORM_HANDLE, SLOT(4), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_FIELD, .source = 1},
    {0},
};
ENTRY(tn_make_variant, 19, AT(tn_value, 0) = tn_make_variant(AT(void *, 1), AT(tn_type, 2), AT(uint32_t, 3), AT(tn_value, 4)))

static const Member tn_make_some_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"optional", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"payload", FORM_HANDLE, SLOT(3), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_CHILD, .source = 1},
    {0},
};
ENTRY(tn_make_some, 20, AT(tn_value, 0) = tn_make_some(AT(void *, 1), AT(tn_type, 2), AT(tn_value, 3)))

static const Member tn_make_null_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"optional", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_make_null, 21, AT(tn_value, 0) = tn_make_null(AT(void *, 1), AT(tn_type, 2)))

static const Member tn_member_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"aggregate", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value)},
    {"name", FORM_TEXT, SLOT(3), .size = sizeof(char *)},
    {0},
};
ENTRY(tn_member, 22, AT(tn_value, 0) = tn_member(AT(void *, 1), AT(tn_value, 2), AT(void *, 3)))

static const Member tn_member_at_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"aggregate", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value)},
    {"index", FORM_UNSIGNED, SLOT(3), .size = sizeof(uint32_t)},
    {0},
};
ENTRY(tn_member_at, 23, AT(tn_value, 0) = tn_member_at(AT(void *, 1), AT(tn_value, 2), AT(uint32_t, 3)))

static const Member tn_item_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"aggregate", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value)},
    {"index", FORM_HANDLE, SLOT(3), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_COUNT, .source = 0},
    {0},
};
ENTRY(tn_item, 24, AT(tn_value, 0) = tn_item(AT(void *, 1), AT(tn_value, 2), AT(tn_value, 3)))

static const Member tn_unwrap_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"optional", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value)},
    {0},
};
ENTRY(tn_unwrap, 25, AT(tn_value, 0) = tn_unwrap(AT(void *, 1), AT(tn_value, 2)))

static const Member tn_tag_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"value", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value)},
    {0},
};
ENTRY(tn_tag, 26, AT(tn_value, 0) = tn_tag(AT(void *, 1), AT(tn_value, 2)))

static const Member tn_scope_begin_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {0},
};
ENTRY(tn_scope_begin, 27, tn_scope_begin(AT(void *, 1)))

static const Member tn_scope_begin_inlined_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"name", FORM_TEXT, SLOT(2), .size = sizeof(char *)},
    {"source", FORM_RECORD, SLOT(3), .which = OF_tn_location, .size = sizeof(tn_location)},
    {0},
};
ENTRY(tn_scope_begin_inlined, 28, tn_scope_begin_inlined(AT(void *, 1), AT(void *, 2), AT(tn_location, 3)))

static const Member tn_scope_end_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {0},
};
ENTRY(tn_scope_end, 29, tn_scope_end(AT(void *, 1)))

static const Member tn_name_value_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"value", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value)},
    {"name", FORM_TEXT, SLOT(3), .size = sizeof(char *)},
    {0},
};
ENTRY(tn_name_value, 30, tn_name_value(AT(void *, 1), AT(tn_value, 2), AT(void *, 3)))

static const Member tn_name_param_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"index", FORM_UNSIGNED, SLOT(2), .size = sizeof(uint32_t)},
    {"name", FORM_TEXT, SLOT(3), .size = sizeof(char *)},
    {0},
};
ENTRY(tn_name_param, 31, tn_name_param(AT(void *, 1), AT(uint32_t, 2), AT(void *, 3)))

static const Member tn_call_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"callee", FORM_HANDLE, SLOT(2), .which = OF_tn_func, .size = sizeof(tn_func)},
    {"args", FORM_LIST, SLOT(3), .item = FORM_HANDLE, .which = OF_tn_value, .size = sizeof(tn_value), .partner = SLOT(4), .count_size = sizeof(size_t), .flags = HAS_DEFAULT, .hint = HINT_PART, .source = 1},
    {0},
};
ENTRY(tn_call, 32, AT(tn_value, 0) = tn_call(AT(void *, 1), AT(tn_func, 2), AT(void *, 3), AT(size_t, 4)))

static const Member tn_call_indirect_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"pointer", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value)},
    {"args", FORM_LIST, SLOT(3), .item = FORM_HANDLE, .which = OF_tn_value, .size = sizeof(tn_value), .partner = SLOT(4), .count_size = sizeof(size_t), .flags = HAS_DEFAULT, .hint = HINT_PART, .source = 1},
    {0},
};
ENTRY(tn_call_indirect, 33, AT(tn_value, 0) = tn_call_indirect(AT(void *, 1), AT(tn_value, 2), AT(void *, 3), AT(size_t, 4)))

static const Member tn_call_into_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"result", FORM_HANDLE, SLOT(2), .which = OF_tn_place, .size = sizeof(tn_place)},
    {"pointer", FORM_HANDLE, SLOT(3), .which = OF_tn_value, .size = sizeof(tn_value)},
    {"args", FORM_LIST, SLOT(4), .item = FORM_HANDLE, .which = OF_tn_value, .size = sizeof(tn_value), .partner = SLOT(5), .count_size = sizeof(size_t), .flags = HAS_DEFAULT, .hint = HINT_PART, .source = 2},
    {0},
};
ENTRY(tn_call_into, 34, tn_call_into(AT(void *, 1), AT(tn_place, 2), AT(tn_value, 3), AT(void *, 4), AT(size_t, 5)))

static const Member tn_tail_call_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"callee", FORM_HANDLE, SLOT(2), .which = OF_tn_func, .size = sizeof(tn_func)},
    {"args", FORM_LIST, SLOT(3), .item = FORM_HANDLE, .which = OF_tn_value, .size = sizeof(tn_value), .partner = SLOT(4), .count_size = sizeof(size_t), .flags = HAS_DEFAULT, .hint = HINT_PART, .source = 1},
    {0},
};
ENTRY(tn_tail_call, 35, tn_tail_call(AT(void *, 1), AT(tn_func, 2), AT(void *, 3), AT(size_t, 4)))

static const Member tn_tail_call_indirect_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"pointer", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value)},
    {"args", FORM_LIST, SLOT(3), .item = FORM_HANDLE, .which = OF_tn_value, .size = sizeof(tn_value), .partner = SLOT(4), .count_size = sizeof(size_t), .flags = HAS_DEFAULT, .hint = HINT_PART, .source = 1},
    {0},
};
ENTRY(tn_tail_call_indirect, 36, tn_tail_call_indirect(AT(void *, 1), AT(tn_value, 2), AT(void *, 3), AT(size_t, 4)))

static const Member tn_va_start_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"list", FORM_HANDLE, SLOT(2), .which = OF_tn_place, .size = sizeof(tn_place)},
    {0},
};
ENTRY(tn_va_start, 37, tn_va_start(AT(void *, 1), AT(tn_place, 2)))

static const Member tn_va_arg_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"list", FORM_HANDLE, SLOT(2), .which = OF_tn_place, .size = sizeof(tn_place)},
    {"type", FORM_HANDLE, SLOT(3), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_va_arg, 38, AT(tn_value, 0) = tn_va_arg(AT(void *, 1), AT(tn_place, 2), AT(tn_type, 3)))

static const Member tn_return_address_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {0},
};
ENTRY(tn_return_address, 39, AT(tn_value, 0) = tn_return_address(AT(void *, 1)))

static const Member tn_frame_address_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {0},
};
ENTRY(tn_frame_address, 40, AT(tn_value, 0) = tn_frame_address(AT(void *, 1)))

static const Member tn_const_int_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"value", FORM_SIGNED, SLOT(3), .size = sizeof(int64_t)},
    {0},
};
ENTRY(tn_const_int, 41, AT(tn_const, 0) = tn_const_int(AT(void *, 1), AT(tn_type, 2), AT(int64_t, 3)))

static const Member tn_const_uint_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"value", FORM_UNSIGNED, SLOT(3), .size = sizeof(uint64_t)},
    {0},
};
ENTRY(tn_const_uint, 42, AT(tn_const, 0) = tn_const_uint(AT(void *, 1), AT(tn_type, 2), AT(uint64_t, 3)))

static const Member tn_const_wide_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"value", FORM_WIDE, SLOT(3), .size = sizeof(tn_wide)},
    {0},
};
ENTRY(tn_const_wide, 43, AT(tn_const, 0) = tn_const_wide(AT(void *, 1), AT(tn_type, 2), AT(tn_wide, 3)))

static const Member tn_const_bool_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"value", FORM_BOOL, SLOT(2), .size = sizeof(bool)},
    {0},
};
ENTRY(tn_const_bool, 44, AT(tn_const, 0) = tn_const_bool(AT(void *, 1), AT(bool, 2)))

static const Member tn_const_float_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"value", FORM_DOUBLE, SLOT(3), .size = sizeof(double)},
    {0},
};
ENTRY(tn_const_float, 45, AT(tn_const, 0) = tn_const_float(AT(void *, 1), AT(tn_type, 2), AT(double, 3)))

static const Member tn_const_float_bits_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"bits", FORM_WIDE, SLOT(3), .size = sizeof(tn_wide)},
    {0},
};
ENTRY(tn_const_float_bits, 46, AT(tn_const, 0) = tn_const_float_bits(AT(void *, 1), AT(tn_type, 2), AT(tn_wide, 3)))

static const Member tn_const_zero_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_const_zero, 47, AT(tn_const, 0) = tn_const_zero(AT(void *, 1), AT(tn_type, 2)))

static const Member tn_const_undefined_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_const_undefined, 48, AT(tn_const, 0) = tn_const_undefined(AT(void *, 1), AT(tn_type, 2)))

static const Member tn_const_aggregate_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"items", FORM_LIST, SLOT(3), .item = FORM_HANDLE, .which = OF_tn_const, .size = sizeof(tn_const), .partner = SLOT(4), .count_size = sizeof(size_t)},
    {0},
};
ENTRY(tn_const_aggregate, 49, AT(tn_const, 0) = tn_const_aggregate(AT(void *, 1), AT(tn_type, 2), AT(void *, 3), AT(size_t, 4)))

static const Member tn_const_tuple_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"items", FORM_LIST, SLOT(2), .item = FORM_HANDLE, .which = OF_tn_const, .size = sizeof(tn_const), .partner = SLOT(3), .count_size = sizeof(size_t)},
    {0},
};
ENTRY(tn_const_tuple, 50, AT(tn_const, 0) = tn_const_tuple(AT(void *, 1), AT(void *, 2), AT(size_t, 3)))

static const Member tn_const_repeat_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"element", FORM_HANDLE, SLOT(3), .which = OF_tn_const, .size = sizeof(tn_const)},
    {0},
};
ENTRY(tn_const_repeat, 51, AT(tn_const, 0) = tn_const_repeat(AT(void *, 1), AT(tn_type, 2), AT(tn_const, 3)))

static const Member tn_const_scalars_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"elements", FORM_ADDRESS, SLOT(3), .size = sizeof(void *)},
    {"count", FORM_UNSIGNED, SLOT(4), .size = sizeof(size_t)},
    {0},
};
ENTRY(tn_const_scalars, 52, AT(tn_const, 0) = tn_const_scalars(AT(void *, 1), AT(tn_type, 2), AT(void *, 3), AT(size_t, 4)))

static const Member tn_const_variant_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"index", FORM_UNSIGNED, SLOT(3), .size = sizeof(uint32_t)},
    {"payload", FORM_HANDLE, SLOT(4), .which = OF_tn_const, .size = sizeof(tn_const)},
    {0},
};
ENTRY(tn_const_variant, 53, AT(tn_const, 0) = tn_const_variant(AT(void *, 1), AT(tn_type, 2), AT(uint32_t, 3), AT(tn_const, 4)))

static const Member tn_const_null_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"optional", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_const_null, 54, AT(tn_const, 0) = tn_const_null(AT(void *, 1), AT(tn_type, 2)))

static const Member tn_const_some_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"optional", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"payload", FORM_HANDLE, SLOT(3), .which = OF_tn_const, .size = sizeof(tn_const)},
    {0},
};
ENTRY(tn_const_some, 55, AT(tn_const, 0) = tn_const_some(AT(void *, 1), AT(tn_type, 2), AT(tn_const, 3)))

static const Member tn_const_address_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"symbol", FORM_HANDLE, SLOT(2), .which = OF_tn_symbol, .size = sizeof(tn_symbol)},
    {0},
};
ENTRY(tn_const_address, 56, AT(tn_const, 0) = tn_const_address(AT(void *, 1), AT(tn_symbol, 2)))

static const Member tn_const_global_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"name", FORM_TEXT, SLOT(2), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"value", FORM_HANDLE, SLOT(3), .which = OF_tn_const, .size = sizeof(tn_const)},
    {"flags", FORM_UNSIGNED, SLOT(4), .size = sizeof(uint32_t), .flags = HAS_DEFAULT},
    {0},
};
ENTRY(tn_const_global, 57, AT(tn_const, 0) = tn_const_global(AT(void *, 1), AT(void *, 2), AT(tn_const, 3), AT(uint32_t, 4)))

static const Member tn_const_string_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"bytes", FORM_BYTES, SLOT(2), .partner = SLOT(3), .count_size = sizeof(size_t), .flags = TAKES_TEXT},
    {0},
};
ENTRY(tn_const_string, 58, AT(tn_const, 0) = tn_const_string(AT(void *, 1), AT(void *, 2), AT(size_t, 3)))

static const Member tn_const_pointer_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"address", FORM_UNSIGNED, SLOT(3), .size = sizeof(uint64_t)},
    {0},
};
ENTRY(tn_const_pointer, 59, AT(tn_const, 0) = tn_const_pointer(AT(void *, 1), AT(tn_type, 2), AT(uint64_t, 3)))

static const Member tn_const_pointer_cast_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"pointer", FORM_HANDLE, SLOT(3), .which = OF_tn_const, .size = sizeof(tn_const)},
    {"offset", FORM_SIGNED, SLOT(4), .size = sizeof(int64_t), .flags = HAS_DEFAULT},
    {0},
};
ENTRY(tn_const_pointer_cast, 60, AT(tn_const, 0) = tn_const_pointer_cast(AT(void *, 1), AT(tn_type, 2), AT(tn_const, 3), AT(int64_t, 4)))

static const Member tn_const_bytes_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"bytes", FORM_BYTES, SLOT(3), .partner = SLOT(4), .count_size = sizeof(size_t)},
    {"relocations", FORM_LIST, SLOT(5), .item = FORM_RECORD, .which = OF_tn_relocation, .size = sizeof(tn_relocation), .partner = SLOT(6), .count_size = sizeof(size_t), .flags = HAS_DEFAULT},
    {0},
};
ENTRY(tn_const_bytes, 61, AT(tn_const, 0) = tn_const_bytes(AT(void *, 1), AT(tn_type, 2), AT(void *, 3), AT(size_t, 4), AT(void *, 5), AT(size_t, 6)))

static const Member tn_const_bit_cast_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"value", FORM_HANDLE, SLOT(3), .which = OF_tn_const, .size = sizeof(tn_const)},
    {0},
};
ENTRY(tn_const_bit_cast, 62, AT(tn_const, 0) = tn_const_bit_cast(AT(void *, 1), AT(tn_type, 2), AT(tn_const, 3)))

static const Member tn_const_type_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"constant", FORM_HANDLE, SLOT(2), .which = OF_tn_const, .size = sizeof(tn_const)},
    {0},
};
ENTRY(tn_const_type, 63, AT(tn_type, 0) = tn_const_type(AT(void *, 1), AT(tn_const, 2)))

static const Member tn_context_new_members[] = {
    {"options", FORM_OPTIONS, SLOT(1), .which = OF_tn_context_options, .size = sizeof(tn_context_options)},
    {0},
};
ENTRY(tn_context_new, 64, AT(tn_context *, 0) = tn_context_new(AT(void *, 1)))

static const Member tn_context_release_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {0},
};
ENTRY(tn_context_release, 65, tn_context_release(AT(void *, 1)))

static const Member tn_version_members[] = {
    {0},
};
ENTRY(tn_version, 66, AT(const char *, 0) = tn_version())

static const Member tn_context_target_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {0},
};
ENTRY(tn_context_target, 67, AT(const tn_target *, 0) = tn_context_target(AT(void *, 1)))

static const Member tn_target_at_members[] = {
    {"index", FORM_UNSIGNED, SLOT(1), .size = sizeof(uint32_t)},
    {0},
};
ENTRY(tn_target_at, 68, AT(const tn_target *, 0) = tn_target_at(AT(uint32_t, 1)))

static const Member tn_source_file_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"path", FORM_PATH, SLOT(2), .size = sizeof(char *)},
    {0},
};
ENTRY(tn_source_file, 69, AT(tn_file, 0) = tn_source_file(AT(void *, 1), AT(void *, 2)))

static const Member tn_source_path_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"file", FORM_UNSIGNED, SLOT(2), .size = sizeof(tn_file)},
    {0},
};
ENTRY(tn_source_path, 70, AT(const char *, 0) = tn_source_path(AT(void *, 1), AT(tn_file, 2)))

static const Member tn_context_error_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {0},
};
ENTRY(tn_context_error, 71, AT(const tn_error *, 0) = tn_context_error(AT(void *, 1)))

static const Member tn_clear_error_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {0},
};
ENTRY(tn_clear_error, 72, tn_clear_error(AT(void *, 1)))

static const Member tn_block_new_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {0},
};
ENTRY(tn_block_new, 73, AT(tn_block, 0) = tn_block_new(AT(void *, 1)))

static const Member tn_block_new_with_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"params", FORM_LIST, SLOT(2), .item = FORM_HANDLE, .which = OF_tn_type, .size = sizeof(tn_type), .partner = SLOT(3), .count_size = sizeof(size_t), .flags = HAS_DEFAULT},
    {0},
};
ENTRY(tn_block_new_with, 74, AT(tn_block, 0) = tn_block_new_with(AT(void *, 1), AT(void *, 2), AT(size_t, 3)))

static const Member tn_block_param_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"block", FORM_HANDLE, SLOT(2), .which = OF_tn_block, .size = sizeof(tn_block)},
    {"index", FORM_UNSIGNED, SLOT(3), .size = sizeof(uint32_t)},
    {0},
};
ENTRY(tn_block_param, 75, AT(tn_value, 0) = tn_block_param(AT(void *, 1), AT(tn_block, 2), AT(uint32_t, 3)))

static const Member tn_position_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"block", FORM_HANDLE, SLOT(2), .which = OF_tn_block, .size = sizeof(tn_block)},
    {0},
};
ENTRY(tn_position, 76, tn_position(AT(void *, 1), AT(tn_block, 2)))

static const Member tn_current_block_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {0},
};
ENTRY(tn_current_block, 77, AT(tn_block, 0) = tn_current_block(AT(void *, 1)))

static const Member tn_is_terminated_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {0},
};
ENTRY(tn_is_terminated, 78, AT(bool, 0) = tn_is_terminated(AT(void *, 1)))

static const Member tn_jump_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"target", FORM_HANDLE, SLOT(2), .which = OF_tn_block, .size = sizeof(tn_block)},
    {0},
};
ENTRY(tn_jump, 79, tn_jump(AT(void *, 1), AT(tn_block, 2)))

static const Member tn_jump_with_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"target", FORM_HANDLE, SLOT(2), .which = OF_tn_block, .size = sizeof(tn_block)},
    {"args", FORM_LIST, SLOT(3), .item = FORM_HANDLE, .which = OF_tn_value, .size = sizeof(tn_value), .partner = SLOT(4), .count_size = sizeof(size_t), .flags = HAS_DEFAULT},
    {0},
};
ENTRY(tn_jump_with, 80, tn_jump_with(AT(void *, 1), AT(tn_block, 2), AT(void *, 3), AT(size_t, 4)))

static const Member tn_branch_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"condition", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value)},
    {"if_true", FORM_HANDLE, SLOT(3), .which = OF_tn_block, .size = sizeof(tn_block)},
    {"if_false", FORM_HANDLE, SLOT(4), .which = OF_tn_block, .size = sizeof(tn_block)},
    {0},
};
ENTRY(tn_branch, 81, tn_branch(AT(void *, 1), AT(tn_value, 2), AT(tn_block, 3), AT(tn_block, 4)))

static const Member tn_branch_hinted_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"condition", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value)},
    {"if_true", FORM_HANDLE, SLOT(3), .which = OF_tn_block, .size = sizeof(tn_block)},
    {"if_false", FORM_HANDLE, SLOT(4), .which = OF_tn_block, .size = sizeof(tn_block)},
    {"hint", FORM_ENUM, SLOT(5), .which = OF_tn_hint, .size = sizeof(tn_hint)},
    {0},
};
ENTRY(tn_branch_hinted, 82, tn_branch_hinted(AT(void *, 1), AT(tn_value, 2), AT(tn_block, 3), AT(tn_block, 4), AT(tn_hint, 5)))

static const Member tn_switch_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"value", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value)},
    {"cases", FORM_LIST, SLOT(3), .item = FORM_RECORD, .which = OF_tn_case, .size = sizeof(tn_case), .partner = SLOT(4), .count_size = sizeof(size_t), .hint = HINT_SAME, .source = 1},
    {"otherwise", FORM_HANDLE, SLOT(5), .which = OF_tn_block, .size = sizeof(tn_block)},
    {0},
};
ENTRY(tn_switch, 83, tn_switch(AT(void *, 1), AT(tn_value, 2), AT(void *, 3), AT(size_t, 4), AT(tn_block, 5)))

static const Member tn_block_address_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"block", FORM_HANDLE, SLOT(2), .which = OF_tn_block, .size = sizeof(tn_block)},
    {0},
};
ENTRY(tn_block_address, 84, AT(tn_const, 0) = tn_block_address(AT(void *, 1), AT(tn_block, 2)))

static const Member tn_jump_indirect_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"address", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value)},
    {"targets", FORM_LIST, SLOT(3), .item = FORM_HANDLE, .which = OF_tn_block, .size = sizeof(tn_block), .partner = SLOT(4), .count_size = sizeof(size_t), .flags = HAS_DEFAULT},
    {0},
};
ENTRY(tn_jump_indirect, 85, tn_jump_indirect(AT(void *, 1), AT(tn_value, 2), AT(void *, 3), AT(size_t, 4)))

static const Member tn_return_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"value", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_RESULT, .source = 0},
    {0},
};
ENTRY(tn_return, 86, tn_return(AT(void *, 1), AT(tn_value, 2)))

static const Member tn_return_void_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {0},
};
ENTRY(tn_return_void, 87, tn_return_void(AT(void *, 1)))

static const Member tn_unreachable_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {0},
};
ENTRY(tn_unreachable, 88, tn_unreachable(AT(void *, 1)))

static const Member tn_trap_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {0},
};
ENTRY(tn_trap, 89, tn_trap(AT(void *, 1)))

static const Member tn_panic_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"cause", FORM_TEXT, SLOT(2), .size = sizeof(char *)},
    {0},
};
ENTRY(tn_panic, 90, tn_panic(AT(void *, 1), AT(void *, 2)))

static const Member tn_check_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"condition", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value)},
    {"cause", FORM_TEXT, SLOT(3), .size = sizeof(char *)},
    {0},
};
ENTRY(tn_check, 91, tn_check(AT(void *, 1), AT(tn_value, 2), AT(void *, 3)))

static const Member tn_panic_with_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"cause", FORM_TEXT, SLOT(2), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"detail", FORM_TEXT, SLOT(3), .size = sizeof(char *)},
    {"values", FORM_LIST, SLOT(4), .item = FORM_HANDLE, .which = OF_tn_value, .size = sizeof(tn_value), .partner = SLOT(5), .count_size = sizeof(size_t), .flags = HAS_DEFAULT},
    {0},
};
ENTRY(tn_panic_with, 92, tn_panic_with(AT(void *, 1), AT(void *, 2), AT(void *, 3), AT(void *, 4), AT(size_t, 5)))

static const Member tn_check_with_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"condition", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value)},
    {"cause", FORM_TEXT, SLOT(3), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"detail", FORM_TEXT, SLOT(4), .size = sizeof(char *)},
    {"values", FORM_LIST, SLOT(5), .item = FORM_HANDLE, .which = OF_tn_value, .size = sizeof(tn_value), .partner = SLOT(6), .count_size = sizeof(size_t), .flags = HAS_DEFAULT},
    {0},
};
ENTRY(tn_check_with, 93, tn_check_with(AT(void *, 1), AT(tn_value, 2), AT(void *, 3), AT(void *, 4), AT(void *, 5), AT(size_t, 6)))

static const Member tn_void_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {0},
};
ENTRY(tn_void, 94, AT(tn_type, 0) = tn_void(AT(void *, 1)))

static const Member tn_bool_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {0},
};
ENTRY(tn_bool, 95, AT(tn_type, 0) = tn_bool(AT(void *, 1)))

static const Member tn_int_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"bits", FORM_UNSIGNED, SLOT(2), .size = sizeof(uint32_t)},
    {0},
};
ENTRY(tn_int, 96, AT(tn_type, 0) = tn_int(AT(void *, 1), AT(uint32_t, 2)))

static const Member tn_uint_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"bits", FORM_UNSIGNED, SLOT(2), .size = sizeof(uint32_t)},
    {0},
};
ENTRY(tn_uint, 97, AT(tn_type, 0) = tn_uint(AT(void *, 1), AT(uint32_t, 2)))

static const Member tn_float_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"bits", FORM_UNSIGNED, SLOT(2), .size = sizeof(uint32_t)},
    {0},
};
ENTRY(tn_float, 98, AT(tn_type, 0) = tn_float(AT(void *, 1), AT(uint32_t, 2)))

static const Member tn_complex_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"part", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_complex, 99, AT(tn_type, 0) = tn_complex(AT(void *, 1), AT(tn_type, 2)))

static const Member tn_isize_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {0},
};
ENTRY(tn_isize, 100, AT(tn_type, 0) = tn_isize(AT(void *, 1)))

static const Member tn_usize_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {0},
};
ENTRY(tn_usize, 101, AT(tn_type, 0) = tn_usize(AT(void *, 1)))

static const Member tn_c_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"which", FORM_ENUM, SLOT(2), .which = OF_tn_c_type, .size = sizeof(tn_c_type)},
    {0},
};
ENTRY(tn_c, 102, AT(tn_type, 0) = tn_c(AT(void *, 1), AT(tn_c_type, 2)))

static const Member tn_opaque_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"name", FORM_TEXT, SLOT(2), .size = sizeof(char *)},
    {0},
};
ENTRY(tn_opaque, 103, AT(tn_type, 0) = tn_opaque(AT(void *, 1), AT(void *, 2)))

static const Member tn_pointer_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"pointee", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"flags", FORM_UNSIGNED, SLOT(3), .size = sizeof(uint32_t), .flags = HAS_DEFAULT},
    {0},
};
ENTRY(tn_pointer, 104, AT(tn_type, 0) = tn_pointer(AT(void *, 1), AT(tn_type, 2), AT(uint32_t, 3)))

static const Member tn_pointer_with_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"pointee", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type), .flags = MAY_BE_NONE},
    {"options", FORM_OPTIONS, SLOT(3), .which = OF_tn_pointer_options, .size = sizeof(tn_pointer_options)},
    {0},
};
ENTRY(tn_pointer_with, 105, AT(tn_type, 0) = tn_pointer_with(AT(void *, 1), AT(tn_type, 2), AT(void *, 3)))

static const Member tn_slice_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"element", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"flags", FORM_UNSIGNED, SLOT(3), .size = sizeof(uint32_t), .flags = HAS_DEFAULT},
    {0},
};
ENTRY(tn_slice, 106, AT(tn_type, 0) = tn_slice(AT(void *, 1), AT(tn_type, 2), AT(uint32_t, 3)))

static const Member tn_slice_with_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"element", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type), .flags = MAY_BE_NONE},
    {"options", FORM_OPTIONS, SLOT(3), .which = OF_tn_pointer_options, .size = sizeof(tn_pointer_options)},
    {0},
};
ENTRY(tn_slice_with, 107, AT(tn_type, 0) = tn_slice_with(AT(void *, 1), AT(tn_type, 2), AT(void *, 3)))

static const Member tn_array_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"element", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"length", FORM_UNSIGNED, SLOT(3), .size = sizeof(uint64_t)},
    {0},
};
ENTRY(tn_array, 108, AT(tn_type, 0) = tn_array(AT(void *, 1), AT(tn_type, 2), AT(uint64_t, 3)))

static const Member tn_array_lazy_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"element", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"length", FORM_CALLBACK, SLOT(3), .which = BACK_array_lazy_length, .partner = SLOT(4), .count_size = sizeof(size_t)},
    {"location", FORM_RECORD, SLOT(5), .which = OF_tn_location, .size = sizeof(tn_location), .flags = HAS_DEFAULT},
    {0},
};
ENTRY(tn_array_lazy, 109, AT(tn_type, 0) = tn_array_lazy(AT(void *, 1), AT(tn_type, 2), AT(tn_number_callback, 3), AT(void *, 4), AT(tn_location, 5)))

static const Member tn_vector_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"element", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"lanes", FORM_UNSIGNED, SLOT(3), .size = sizeof(uint32_t)},
    {0},
};
ENTRY(tn_vector, 110, AT(tn_type, 0) = tn_vector(AT(void *, 1), AT(tn_type, 2), AT(uint32_t, 3)))

static const Member tn_optional_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"payload", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_optional, 111, AT(tn_type, 0) = tn_optional(AT(void *, 1), AT(tn_type, 2)))

static const Member tn_signature_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"result", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"params", FORM_LIST, SLOT(3), .item = FORM_HANDLE, .which = OF_tn_type, .size = sizeof(tn_type), .partner = SLOT(4), .count_size = sizeof(size_t), .flags = HAS_DEFAULT},
    {"flags", FORM_UNSIGNED, SLOT(5), .size = sizeof(uint32_t), .flags = HAS_DEFAULT},
    {0},
};
ENTRY(tn_signature, 112, AT(tn_type, 0) = tn_signature(AT(void *, 1), AT(tn_type, 2), AT(void *, 3), AT(size_t, 4), AT(uint32_t, 5)))

static const Member tn_kind_of_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_kind_of, 113, AT(tn_kind, 0) = tn_kind_of(AT(void *, 1), AT(tn_type, 2)))

static const Member tn_same_type_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"a", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"b", FORM_HANDLE, SLOT(3), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_same_type, 114, AT(bool, 0) = tn_same_type(AT(void *, 1), AT(tn_type, 2), AT(tn_type, 3)))

static const Member tn_type_name_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_type_name, 115, AT(const char *, 0) = tn_type_name(AT(void *, 1), AT(tn_type, 2)))

static const Member tn_size_of_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_size_of, 116, AT(uint64_t, 0) = tn_size_of(AT(void *, 1), AT(tn_type, 2)))

static const Member tn_align_of_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_align_of, 117, AT(uint32_t, 0) = tn_align_of(AT(void *, 1), AT(tn_type, 2)))

static const Member tn_bit_size_of_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_bit_size_of, 118, AT(uint64_t, 0) = tn_bit_size_of(AT(void *, 1), AT(tn_type, 2)))

static const Member tn_is_signed_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_is_signed, 119, AT(bool, 0) = tn_is_signed(AT(void *, 1), AT(tn_type, 2)))

static const Member tn_is_complex_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_is_complex, 120, AT(bool, 0) = tn_is_complex(AT(void *, 1), AT(tn_type, 2)))

static const Member tn_child_type_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_child_type, 121, AT(tn_type, 0) = tn_child_type(AT(void *, 1), AT(tn_type, 2)))

static const Member tn_length_of_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_length_of, 122, AT(uint64_t, 0) = tn_length_of(AT(void *, 1), AT(tn_type, 2)))

static const Member tn_pointer_flags_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_pointer_flags, 123, AT(uint32_t, 0) = tn_pointer_flags(AT(void *, 1), AT(tn_type, 2)))

static const Member tn_pointer_alignment_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_pointer_alignment, 124, AT(uint32_t, 0) = tn_pointer_alignment(AT(void *, 1), AT(tn_type, 2)))

static const Member tn_pointer_bits_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_pointer_bits, 125, AT(tn_bit_range, 0) = tn_pointer_bits(AT(void *, 1), AT(tn_type, 2)))

static const Member tn_signature_flags_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_signature_flags, 126, AT(uint32_t, 0) = tn_signature_flags(AT(void *, 1), AT(tn_type, 2)))

static const Member tn_param_count_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_param_count, 127, AT(uint32_t, 0) = tn_param_count(AT(void *, 1), AT(tn_type, 2)))

static const Member tn_param_type_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"index", FORM_UNSIGNED, SLOT(3), .size = sizeof(uint32_t)},
    {0},
};
ENTRY(tn_param_type, 128, AT(tn_type, 0) = tn_param_type(AT(void *, 1), AT(tn_type, 2), AT(uint32_t, 3)))

static const Member tn_module_new_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"name", FORM_TEXT, SLOT(2), .size = sizeof(char *)},
    {0},
};
ENTRY(tn_module_new, 129, AT(tn_module *, 0) = tn_module_new(AT(void *, 1), AT(void *, 2)))

static const Member tn_module_release_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {0},
};
ENTRY(tn_module_release, 130, tn_module_release(AT(void *, 1)))

static const Member tn_module_context_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {0},
};
ENTRY(tn_module_context, 131, AT(tn_context *, 0) = tn_module_context(AT(void *, 1)))

static const Member tn_module_check_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {0},
};
ENTRY(tn_module_check, 132, AT(bool, 0) = tn_module_check(AT(void *, 1)))

static const Member tn_declare_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"name", FORM_TEXT, SLOT(2), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"signature", FORM_HANDLE, SLOT(3), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_declare, 133, AT(tn_func, 0) = tn_declare(AT(void *, 1), AT(void *, 2), AT(tn_type, 3)))

static const Member tn_find_or_declare_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"name", FORM_TEXT, SLOT(2), .size = sizeof(char *)},
    {"signature", FORM_HANDLE, SLOT(3), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_find_or_declare, 134, AT(tn_func, 0) = tn_find_or_declare(AT(void *, 1), AT(void *, 2), AT(tn_type, 3)))

static const Member tn_drop_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"function", FORM_HANDLE, SLOT(2), .which = OF_tn_func, .size = sizeof(tn_func)},
    {0},
};
ENTRY(tn_drop, 135, tn_drop(AT(void *, 1), AT(tn_func, 2)))

static const Member tn_add_attributes_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"function", FORM_HANDLE, SLOT(2), .which = OF_tn_func, .size = sizeof(tn_func)},
    {"attributes", FORM_UNSIGNED, SLOT(3), .size = sizeof(uint32_t)},
    {0},
};
ENTRY(tn_add_attributes, 136, tn_add_attributes(AT(void *, 1), AT(tn_func, 2), AT(uint32_t, 3)))

static const Member tn_add_param_attributes_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"function", FORM_HANDLE, SLOT(2), .which = OF_tn_func, .size = sizeof(tn_func)},
    {"index", FORM_UNSIGNED, SLOT(3), .size = sizeof(uint32_t)},
    {"attributes", FORM_UNSIGNED, SLOT(4), .size = sizeof(uint32_t)},
    {0},
};
ENTRY(tn_add_param_attributes, 137, tn_add_param_attributes(AT(void *, 1), AT(tn_func, 2), AT(uint32_t, 3), AT(uint32_t, 4)))

static const Member tn_panic_signature_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {0},
};
ENTRY(tn_panic_signature, 138, AT(tn_type, 0) = tn_panic_signature(AT(void *, 1)))

static const Member tn_set_panic_handler_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"handler", FORM_HANDLE, SLOT(2), .which = OF_tn_func, .size = sizeof(tn_func)},
    {0},
};
ENTRY(tn_set_panic_handler, 139, tn_set_panic_handler(AT(void *, 1), AT(tn_func, 2)))

static const Member tn_declare_global_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"name", FORM_TEXT, SLOT(2), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"type", FORM_HANDLE, SLOT(3), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"flags", FORM_UNSIGNED, SLOT(4), .size = sizeof(uint32_t), .flags = HAS_DEFAULT},
    {0},
};
ENTRY(tn_declare_global, 140, AT(tn_global, 0) = tn_declare_global(AT(void *, 1), AT(void *, 2), AT(tn_type, 3), AT(uint32_t, 4)))

static const Member tn_define_global_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"global_", FORM_HANDLE, SLOT(2), .which = OF_tn_global, .size = sizeof(tn_global)},
    {"value", FORM_HANDLE, SLOT(3), .which = OF_tn_const, .size = sizeof(tn_const)},
    {0},
};
ENTRY(tn_define_global, 141, tn_define_global(AT(void *, 1), AT(tn_global, 2), AT(tn_const, 3)))

static const Member tn_set_linkage_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"symbol", FORM_HANDLE, SLOT(2), .which = OF_tn_symbol, .size = sizeof(tn_symbol)},
    {"linkage", FORM_ENUM, SLOT(3), .which = OF_tn_linkage, .size = sizeof(tn_linkage)},
    {0},
};
ENTRY(tn_set_linkage, 142, tn_set_linkage(AT(void *, 1), AT(tn_symbol, 2), AT(tn_linkage, 3)))

static const Member tn_set_visibility_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"symbol", FORM_HANDLE, SLOT(2), .which = OF_tn_symbol, .size = sizeof(tn_symbol)},
    {"visibility", FORM_ENUM, SLOT(3), .which = OF_tn_visibility, .size = sizeof(tn_visibility)},
    {0},
};
ENTRY(tn_set_visibility, 143, tn_set_visibility(AT(void *, 1), AT(tn_symbol, 2), AT(tn_visibility, 3)))

static const Member tn_set_section_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"symbol", FORM_HANDLE, SLOT(2), .which = OF_tn_symbol, .size = sizeof(tn_symbol)},
    {"section", FORM_TEXT, SLOT(3), .size = sizeof(char *)},
    {0},
};
ENTRY(tn_set_section, 144, tn_set_section(AT(void *, 1), AT(tn_symbol, 2), AT(void *, 3)))

static const Member tn_set_alignment_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"symbol", FORM_HANDLE, SLOT(2), .which = OF_tn_symbol, .size = sizeof(tn_symbol)},
    {"alignment", FORM_UNSIGNED, SLOT(3), .size = sizeof(uint32_t)},
    {0},
};
ENTRY(tn_set_alignment, 145, tn_set_alignment(AT(void *, 1), AT(tn_symbol, 2), AT(uint32_t, 3)))

static const Member tn_set_source_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"symbol", FORM_HANDLE, SLOT(2), .which = OF_tn_symbol, .size = sizeof(tn_symbol)},
    {"name", FORM_TEXT, SLOT(3), .size = sizeof(char *)},
    {"location", FORM_RECORD, SLOT(4), .which = OF_tn_location, .size = sizeof(tn_location)},
    {0},
};
ENTRY(tn_set_source, 146, tn_set_source(AT(void *, 1), AT(tn_symbol, 2), AT(void *, 3), AT(tn_location, 4)))

static const Member tn_export_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"symbol", FORM_HANDLE, SLOT(2), .which = OF_tn_symbol, .size = sizeof(tn_symbol)},
    {"name", FORM_TEXT, SLOT(3), .size = sizeof(char *)},
    {0},
};
ENTRY(tn_export, 147, AT(tn_symbol, 0) = tn_export(AT(void *, 1), AT(tn_symbol, 2), AT(void *, 3)))

static const Member tn_find_func_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"name", FORM_TEXT, SLOT(2), .size = sizeof(char *)},
    {0},
};
ENTRY(tn_find_func, 148, AT(tn_func, 0) = tn_find_func(AT(void *, 1), AT(void *, 2)))

static const Member tn_find_global_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"name", FORM_TEXT, SLOT(2), .size = sizeof(char *)},
    {0},
};
ENTRY(tn_find_global, 149, AT(tn_global, 0) = tn_find_global(AT(void *, 1), AT(void *, 2)))

static const Member tn_is_defined_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"symbol", FORM_HANDLE, SLOT(2), .which = OF_tn_symbol, .size = sizeof(tn_symbol)},
    {0},
};
ENTRY(tn_is_defined, 150, AT(bool, 0) = tn_is_defined(AT(void *, 1), AT(tn_symbol, 2)))

static const Member tn_symbol_type_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"symbol", FORM_HANDLE, SLOT(2), .which = OF_tn_symbol, .size = sizeof(tn_symbol)},
    {0},
};
ENTRY(tn_symbol_type, 151, AT(tn_type, 0) = tn_symbol_type(AT(void *, 1), AT(tn_symbol, 2)))

static const Member tn_struct_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"name", FORM_TEXT, SLOT(2), .size = sizeof(char *)},
    {"layout", FORM_ENUM, SLOT(3), .which = OF_tn_layout, .size = sizeof(tn_layout)},
    {"fields", FORM_LIST, SLOT(4), .item = FORM_RECORD, .which = OF_tn_field_spec, .size = sizeof(tn_field_spec), .partner = SLOT(5), .count_size = sizeof(size_t)},
    {0},
};
ENTRY(tn_struct, 152, AT(tn_type, 0) = tn_struct(AT(void *, 1), AT(void *, 2), AT(tn_layout, 3), AT(void *, 4), AT(size_t, 5)))

static const Member tn_union_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"name", FORM_TEXT, SLOT(2), .size = sizeof(char *)},
    {"layout", FORM_ENUM, SLOT(3), .which = OF_tn_layout, .size = sizeof(tn_layout)},
    {"fields", FORM_LIST, SLOT(4), .item = FORM_RECORD, .which = OF_tn_field_spec, .size = sizeof(tn_field_spec), .partner = SLOT(5), .count_size = sizeof(size_t)},
    {0},
};
ENTRY(tn_union, 153, AT(tn_type, 0) = tn_union(AT(void *, 1), AT(void *, 2), AT(tn_layout, 3), AT(void *, 4), AT(size_t, 5)))

static const Member tn_tagged_union_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"name", FORM_TEXT, SLOT(2), .size = sizeof(char *)},
    {"fields", FORM_LIST, SLOT(3), .item = FORM_RECORD, .which = OF_tn_field_spec, .size = sizeof(tn_field_spec), .partner = SLOT(4), .count_size = sizeof(size_t)},
    {0},
};
ENTRY(tn_tagged_union, 154, AT(tn_type, 0) = tn_tagged_union(AT(void *, 1), AT(void *, 2), AT(void *, 3), AT(size_t, 4)))

static const Member tn_tuple_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"layout", FORM_ENUM, SLOT(2), .which = OF_tn_layout, .size = sizeof(tn_layout)},
    {"types", FORM_LIST, SLOT(3), .item = FORM_HANDLE, .which = OF_tn_type, .size = sizeof(tn_type), .partner = SLOT(4), .count_size = sizeof(size_t)},
    {0},
};
ENTRY(tn_tuple, 155, AT(tn_type, 0) = tn_tuple(AT(void *, 1), AT(tn_layout, 2), AT(void *, 3), AT(size_t, 4)))

static const Member tn_enum_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"name", FORM_TEXT, SLOT(2), .size = sizeof(char *)},
    {"integer", FORM_HANDLE, SLOT(3), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"enumerators", FORM_LIST, SLOT(4), .item = FORM_RECORD, .which = OF_tn_enumerator, .size = sizeof(tn_enumerator), .partner = SLOT(5), .count_size = sizeof(size_t)},
    {"exhaustive", FORM_BOOL, SLOT(6), .size = sizeof(bool)},
    {0},
};
ENTRY(tn_enum, 156, AT(tn_type, 0) = tn_enum(AT(void *, 1), AT(void *, 2), AT(tn_type, 3), AT(void *, 4), AT(size_t, 5), AT(bool, 6)))

static const Member tn_name_enum_value_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"enumeration", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"value", FORM_WIDE, SLOT(3), .size = sizeof(tn_wide)},
    {"name", FORM_TEXT, SLOT(4), .size = sizeof(char *)},
    {0},
};
ENTRY(tn_name_enum_value, 157, tn_name_enum_value(AT(void *, 1), AT(tn_type, 2), AT(tn_wide, 3), AT(void *, 4)))

static const Member tn_record_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"kind", FORM_ENUM, SLOT(2), .which = OF_tn_kind, .size = sizeof(tn_kind)},
    {"name", FORM_TEXT, SLOT(3), .size = sizeof(char *)},
    {"options", FORM_OPTIONS, SLOT(4), .which = OF_tn_record_options, .size = sizeof(tn_record_options)},
    {0},
};
ENTRY(tn_record, 158, AT(tn_type, 0) = tn_record(AT(void *, 1), AT(tn_kind, 2), AT(void *, 3), AT(void *, 4)))

static const Member tn_add_field_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"record", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"name", FORM_TEXT, SLOT(3), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"type", FORM_HANDLE, SLOT(4), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"options", FORM_OPTIONS, SLOT(5), .which = OF_tn_field_options, .size = sizeof(tn_field_options)},
    {0},
};
ENTRY(tn_add_field, 159, AT(bool, 0) = tn_add_field(AT(void *, 1), AT(tn_type, 2), AT(void *, 3), AT(tn_type, 4), AT(void *, 5)))

static const Member tn_set_backing_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"record", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"backing", FORM_HANDLE, SLOT(3), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_set_backing, 160, AT(bool, 0) = tn_set_backing(AT(void *, 1), AT(tn_type, 2), AT(tn_type, 3)))

static const Member tn_finish_record_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"record", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_finish_record, 161, AT(bool, 0) = tn_finish_record(AT(void *, 1), AT(tn_type, 2)))

static const Member tn_typedef_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"name", FORM_TEXT, SLOT(2), .size = sizeof(char *)},
    {"type", FORM_HANDLE, SLOT(3), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"options", FORM_OPTIONS, SLOT(4), .which = OF_tn_typedef_options, .size = sizeof(tn_typedef_options)},
    {0},
};
ENTRY(tn_typedef, 162, AT(tn_type, 0) = tn_typedef(AT(void *, 1), AT(void *, 2), AT(tn_type, 3), AT(void *, 4)))

static const Member tn_layout_of_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"record", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_layout_of, 163, AT(tn_layout, 0) = tn_layout_of(AT(void *, 1), AT(tn_type, 2)))

static const Member tn_field_count_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"record", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_field_count, 164, AT(uint32_t, 0) = tn_field_count(AT(void *, 1), AT(tn_type, 2)))

static const Member tn_field_name_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"record", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"index", FORM_UNSIGNED, SLOT(3), .size = sizeof(uint32_t)},
    {0},
};
ENTRY(tn_field_name, 165, AT(const char *, 0) = tn_field_name(AT(void *, 1), AT(tn_type, 2), AT(uint32_t, 3)))

static const Member tn_find_field_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"record", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"name", FORM_TEXT, SLOT(3), .size = sizeof(char *)},
    {0},
};
ENTRY(tn_find_field, 166, AT(int32_t, 0) = tn_find_field(AT(void *, 1), AT(tn_type, 2), AT(void *, 3)))

static const Member tn_enumerator_value_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"enumeration", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"index", FORM_UNSIGNED, SLOT(3), .size = sizeof(uint32_t)},
    {0},
};
ENTRY(tn_enumerator_value, 167, AT(tn_wide, 0) = tn_enumerator_value(AT(void *, 1), AT(tn_type, 2), AT(uint32_t, 3)))

static const Member tn_field_type_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"record", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"index", FORM_UNSIGNED, SLOT(3), .size = sizeof(uint32_t)},
    {0},
};
ENTRY(tn_field_type, 168, AT(tn_type, 0) = tn_field_type(AT(void *, 1), AT(tn_type, 2), AT(uint32_t, 3)))

static const Member tn_field_alignment_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"record", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"index", FORM_UNSIGNED, SLOT(3), .size = sizeof(uint32_t)},
    {0},
};
ENTRY(tn_field_alignment, 169, AT(uint32_t, 0) = tn_field_alignment(AT(void *, 1), AT(tn_type, 2), AT(uint32_t, 3)))

static const Member tn_offset_of_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"record", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"index", FORM_UNSIGNED, SLOT(3), .size = sizeof(uint32_t)},
    {0},
};
ENTRY(tn_offset_of, 170, AT(uint64_t, 0) = tn_offset_of(AT(void *, 1), AT(tn_type, 2), AT(uint32_t, 3)))

static const Member tn_field_bit_offset_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"record", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"index", FORM_UNSIGNED, SLOT(3), .size = sizeof(uint32_t)},
    {0},
};
ENTRY(tn_field_bit_offset, 171, AT(uint64_t, 0) = tn_field_bit_offset(AT(void *, 1), AT(tn_type, 2), AT(uint32_t, 3)))

static const Member tn_field_bit_size_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"record", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"index", FORM_UNSIGNED, SLOT(3), .size = sizeof(uint32_t)},
    {0},
};
ENTRY(tn_field_bit_size, 172, AT(uint64_t, 0) = tn_field_bit_size(AT(void *, 1), AT(tn_type, 2), AT(uint32_t, 3)))

static const Member tn_tag_layout_of_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_tag_layout_of, 173, AT(tn_tag_layout, 0) = tn_tag_layout_of(AT(void *, 1), AT(tn_type, 2)))

static const Member tn_host_type_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"type", FORM_ADDRESS, SLOT(2), .size = sizeof(void *)},
    {0},
};
ENTRY(tn_host_type, 174, AT(tn_type, 0) = tn_host_type(AT(void *, 1), AT(void *, 2)))

static const Member tn_host_const_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"type", FORM_ADDRESS, SLOT(2), .size = sizeof(void *)},
    {"value", FORM_ADDRESS, SLOT(3), .size = sizeof(void *)},
    {0},
};
ENTRY(tn_host_const, 175, AT(tn_const, 0) = tn_host_const(AT(void *, 1), AT(void *, 2), AT(void *, 3)))

static const Member tn_host_array_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"element", FORM_ADDRESS, SLOT(2), .size = sizeof(void *)},
    {"values", FORM_ADDRESS, SLOT(3), .size = sizeof(void *)},
    {"count", FORM_UNSIGNED, SLOT(4), .size = sizeof(size_t)},
    {0},
};
ENTRY(tn_host_array, 176, AT(tn_const, 0) = tn_host_array(AT(void *, 1), AT(void *, 2), AT(void *, 3), AT(size_t, 4)))

static const Member tn_host_bind_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"address", FORM_UNSIGNED, SLOT(2), .size = sizeof(uintptr_t)},
    {"pointer", FORM_HANDLE, SLOT(3), .which = OF_tn_const, .size = sizeof(tn_const)},
    {0},
};
ENTRY(tn_host_bind, 177, tn_host_bind(AT(void *, 1), AT(uintptr_t, 2), AT(tn_const, 3)))

static const Member tn_const_as_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"constant", FORM_HANDLE, SLOT(3), .which = OF_tn_const, .size = sizeof(tn_const)},
    {0},
};
ENTRY(tn_const_as, 178, AT(tn_const, 0) = tn_const_as(AT(void *, 1), AT(tn_type, 2), AT(tn_const, 3)))

static const Member tn_catch_new_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_catch_new, 179, AT(tn_block, 0) = tn_catch_new(AT(void *, 1), AT(tn_type, 2)))

static const Member tn_catch_all_new_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {0},
};
ENTRY(tn_catch_all_new, 180, AT(tn_block, 0) = tn_catch_all_new(AT(void *, 1)))

static const Member tn_cleanup_new_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {0},
};
ENTRY(tn_cleanup_new, 181, AT(tn_block, 0) = tn_cleanup_new(AT(void *, 1)))

static const Member tn_set_handler_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"handler", FORM_HANDLE, SLOT(2), .which = OF_tn_block, .size = sizeof(tn_block), .flags = MAY_BE_NONE},
    {0},
};
ENTRY(tn_set_handler, 182, tn_set_handler(AT(void *, 1), AT(tn_block, 2)))

static const Member tn_current_handler_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {0},
};
ENTRY(tn_current_handler, 183, AT(tn_block, 0) = tn_current_handler(AT(void *, 1)))

static const Member tn_exception_type_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {0},
};
ENTRY(tn_exception_type, 184, AT(tn_type, 0) = tn_exception_type(AT(void *, 1)))

static const Member tn_throw_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"value", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value)},
    {0},
};
ENTRY(tn_throw, 185, tn_throw(AT(void *, 1), AT(tn_value, 2)))

static const Member tn_rethrow_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"exception", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value)},
    {0},
};
ENTRY(tn_rethrow, 186, tn_rethrow(AT(void *, 1), AT(tn_value, 2)))

static const Member tn_resume_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"cleanup", FORM_HANDLE, SLOT(2), .which = OF_tn_block, .size = sizeof(tn_block)},
    {0},
};
ENTRY(tn_resume, 187, tn_resume(AT(void *, 1), AT(tn_block, 2)))

static const Member tn_release_exception_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"exception", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value)},
    {0},
};
ENTRY(tn_release_exception, 188, tn_release_exception(AT(void *, 1), AT(tn_value, 2)))

static const Member tn_set_personality_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"personality", FORM_HANDLE, SLOT(2), .which = OF_tn_func, .size = sizeof(tn_func)},
    {0},
};
ENTRY(tn_set_personality, 189, tn_set_personality(AT(void *, 1), AT(tn_func, 2)))

static const Member tn_catch_foreign_new_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"type_info", FORM_HANDLE, SLOT(2), .which = OF_tn_global, .size = sizeof(tn_global)},
    {0},
};
ENTRY(tn_catch_foreign_new, 190, AT(tn_block, 0) = tn_catch_foreign_new(AT(void *, 1), AT(tn_global, 2)))

static const Member tn_landing_new_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"clauses", FORM_LIST, SLOT(2), .item = FORM_RECORD, .which = OF_tn_clause, .size = sizeof(tn_clause), .partner = SLOT(3), .count_size = sizeof(size_t)},
    {0},
};
ENTRY(tn_landing_new, 191, AT(tn_block, 0) = tn_landing_new(AT(void *, 1), AT(void *, 2), AT(size_t, 3)))

static const Member tn_selector_value_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"type_info", FORM_HANDLE, SLOT(2), .which = OF_tn_global, .size = sizeof(tn_global)},
    {0},
};
ENTRY(tn_selector_value, 192, AT(tn_value, 0) = tn_selector_value(AT(void *, 1), AT(tn_global, 2)))

static const Member tn_resume_with_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"exception", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value)},
    {"selector", FORM_HANDLE, SLOT(3), .which = OF_tn_value, .size = sizeof(tn_value)},
    {0},
};
ENTRY(tn_resume_with, 193, tn_resume_with(AT(void *, 1), AT(tn_value, 2), AT(tn_value, 3)))

static const Member tn_set_explainer_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"explainer", FORM_OPTIONS, SLOT(2), .which = OF_tn_explainer, .size = sizeof(tn_explainer)},
    {0},
};
ENTRY(tn_set_explainer, 194, tn_set_explainer(AT(void *, 1), AT(void *, 2)))

static const Member tn_explain_type_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"own", FORM_UNSIGNED, SLOT(3), .size = sizeof(uintptr_t)},
    {0},
};
ENTRY(tn_explain_type, 195, tn_explain_type(AT(void *, 1), AT(tn_type, 2), AT(void *, 3)))

static const Member tn_explain_function_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"function", FORM_HANDLE, SLOT(2), .which = OF_tn_func, .size = sizeof(tn_func)},
    {"own", FORM_UNSIGNED, SLOT(3), .size = sizeof(uintptr_t)},
    {0},
};
ENTRY(tn_explain_function, 196, tn_explain_function(AT(void *, 1), AT(tn_func, 2), AT(void *, 3)))

static const Member tn_explain_global_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"global_", FORM_HANDLE, SLOT(2), .which = OF_tn_global, .size = sizeof(tn_global)},
    {"own", FORM_UNSIGNED, SLOT(3), .size = sizeof(uintptr_t)},
    {0},
};
ENTRY(tn_explain_global, 197, tn_explain_global(AT(void *, 1), AT(tn_global, 2), AT(void *, 3)))

static const Member tn_explained_descriptor_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"own", FORM_UNSIGNED, SLOT(3), .size = sizeof(uintptr_t)},
    {0},
};
ENTRY(tn_explained_descriptor, 198, AT(tn_global, 0) = tn_explained_descriptor(AT(void *, 1), AT(tn_type, 2), AT(void *, 3)))

static const Member tn_explained_metadata_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"own", FORM_UNSIGNED, SLOT(3), .size = sizeof(uintptr_t)},
    {0},
};
ENTRY(tn_explained_metadata, 199, AT(tn_value, 0) = tn_explained_metadata(AT(void *, 1), AT(tn_type, 2), AT(void *, 3)))

static const Member tn_call_explained_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"callee", FORM_HANDLE, SLOT(2), .which = OF_tn_func, .size = sizeof(tn_func)},
    {"types", FORM_LIST, SLOT(3), .item = FORM_HANDLE, .which = OF_tn_type, .size = sizeof(tn_type), .partner = SLOT(5), .count_size = sizeof(size_t)},
    {"own", FORM_LIST, SLOT(4), .item = FORM_UNSIGNED, .size = sizeof(uintptr_t), .partner = SLOT(5), .count_size = sizeof(size_t), .flags = SHARES_COUNT},
    {"args", FORM_LIST, SLOT(6), .item = FORM_HANDLE, .which = OF_tn_value, .size = sizeof(tn_value), .partner = SLOT(7), .count_size = sizeof(size_t), .flags = HAS_DEFAULT, .hint = HINT_PART, .source = 1},
    {0},
};
ENTRY(tn_call_explained, 200, AT(tn_value, 0) = tn_call_explained(AT(void *, 1), AT(tn_func, 2), AT(void *, 3), AT(void *, 4), AT(size_t, 5), AT(void *, 6), AT(size_t, 7)))

static const Member tn_update_errors_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {0},
};
ENTRY(tn_update_errors, 201, tn_update_errors(AT(void *, 1)))

static const Member tn_type_parameter_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"name", FORM_TEXT, SLOT(2), .size = sizeof(char *)},
    {0},
};
ENTRY(tn_type_parameter, 202, AT(tn_type, 0) = tn_type_parameter(AT(void *, 1), AT(void *, 2)))

static const Member tn_count_parameter_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"name", FORM_TEXT, SLOT(2), .size = sizeof(char *)},
    {0},
};
ENTRY(tn_count_parameter, 203, AT(tn_type, 0) = tn_count_parameter(AT(void *, 1), AT(void *, 2)))

static const Member tn_count_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"count", FORM_UNSIGNED, SLOT(2), .size = sizeof(uint64_t)},
    {0},
};
ENTRY(tn_count, 204, AT(tn_type, 0) = tn_count(AT(void *, 1), AT(uint64_t, 2)))

static const Member tn_array_counted_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"element", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"count", FORM_HANDLE, SLOT(3), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_array_counted, 205, AT(tn_type, 0) = tn_array_counted(AT(void *, 1), AT(tn_type, 2), AT(tn_type, 3)))

static const Member tn_count_of_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"array", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_count_of, 206, AT(tn_type, 0) = tn_count_of(AT(void *, 1), AT(tn_type, 2)))

static const Member tn_generic_record_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"kind", FORM_ENUM, SLOT(2), .which = OF_tn_kind, .size = sizeof(tn_kind)},
    {"name", FORM_TEXT, SLOT(3), .size = sizeof(char *)},
    {"parameters", FORM_LIST, SLOT(4), .item = FORM_HANDLE, .which = OF_tn_type, .size = sizeof(tn_type), .partner = SLOT(5), .count_size = sizeof(size_t)},
    {"options", FORM_OPTIONS, SLOT(6), .which = OF_tn_record_options, .size = sizeof(tn_record_options)},
    {0},
};
ENTRY(tn_generic_record, 207, AT(tn_type, 0) = tn_generic_record(AT(void *, 1), AT(tn_kind, 2), AT(void *, 3), AT(void *, 4), AT(size_t, 5), AT(void *, 6)))

static const Member tn_generic_signature_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"parameters", FORM_LIST, SLOT(2), .item = FORM_HANDLE, .which = OF_tn_type, .size = sizeof(tn_type), .partner = SLOT(3), .count_size = sizeof(size_t)},
    {"signature", FORM_HANDLE, SLOT(4), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_generic_signature, 208, AT(tn_type, 0) = tn_generic_signature(AT(void *, 1), AT(void *, 2), AT(size_t, 3), AT(tn_type, 4)))

static const Member tn_instantiate_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"generic", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"arguments", FORM_LIST, SLOT(3), .item = FORM_HANDLE, .which = OF_tn_type, .size = sizeof(tn_type), .partner = SLOT(4), .count_size = sizeof(size_t)},
    {0},
};
ENTRY(tn_instantiate, 209, AT(tn_type, 0) = tn_instantiate(AT(void *, 1), AT(tn_type, 2), AT(void *, 3), AT(size_t, 4)))

static const Member tn_is_dynamic_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_is_dynamic, 210, AT(bool, 0) = tn_is_dynamic(AT(void *, 1), AT(tn_type, 2)))

static const Member tn_raw_bytes_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"size", FORM_UNSIGNED, SLOT(2), .size = sizeof(uint64_t)},
    {"alignment", FORM_UNSIGNED, SLOT(3), .size = sizeof(uint32_t)},
    {0},
};
ENTRY(tn_raw_bytes, 211, AT(tn_type, 0) = tn_raw_bytes(AT(void *, 1), AT(uint64_t, 2), AT(uint32_t, 3)))

static const Member tn_raw_like_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"like", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"moves_as_like", FORM_BOOL, SLOT(3), .size = sizeof(bool)},
    {0},
};
ENTRY(tn_raw_like, 212, AT(tn_type, 0) = tn_raw_like(AT(void *, 1), AT(tn_type, 2), AT(bool, 3)))

static const Member tn_raw_like_array_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"like", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"count", FORM_HANDLE, SLOT(3), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"moves_as_like", FORM_BOOL, SLOT(4), .size = sizeof(bool)},
    {0},
};
ENTRY(tn_raw_like_array, 213, AT(tn_type, 0) = tn_raw_like_array(AT(void *, 1), AT(tn_type, 2), AT(tn_type, 3), AT(bool, 4)))

static const Member tn_raw_contents_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"raw", FORM_HANDLE, SLOT(2), .which = OF_tn_place, .size = sizeof(tn_place)},
    {0},
};
ENTRY(tn_raw_contents, 214, AT(tn_place, 0) = tn_raw_contents(AT(void *, 1), AT(tn_place, 2)))

static const Member tn_set_witnesses_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"record", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"witnesses", FORM_OPTIONS, SLOT(3), .which = OF_tn_witnesses, .size = sizeof(tn_witnesses)},
    {0},
};
ENTRY(tn_set_witnesses, 215, AT(bool, 0) = tn_set_witnesses(AT(void *, 1), AT(tn_type, 2), AT(void *, 3)))

static const Member tn_witness_flags_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_witness_flags, 216, AT(uint32_t, 0) = tn_witness_flags(AT(void *, 1), AT(tn_type, 2)))

static const Member tn_copy_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"to", FORM_HANDLE, SLOT(2), .which = OF_tn_place, .size = sizeof(tn_place)},
    {"from_", FORM_HANDLE, SLOT(3), .which = OF_tn_place, .size = sizeof(tn_place)},
    {0},
};
ENTRY(tn_copy, 217, tn_copy(AT(void *, 1), AT(tn_place, 2), AT(tn_place, 3)))

static const Member tn_take_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"to", FORM_HANDLE, SLOT(2), .which = OF_tn_place, .size = sizeof(tn_place)},
    {"from_", FORM_HANDLE, SLOT(3), .which = OF_tn_place, .size = sizeof(tn_place)},
    {0},
};
ENTRY(tn_take, 218, tn_take(AT(void *, 1), AT(tn_place, 2), AT(tn_place, 3)))

static const Member tn_destroy_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"place", FORM_HANDLE, SLOT(2), .which = OF_tn_place, .size = sizeof(tn_place)},
    {0},
};
ENTRY(tn_destroy, 219, tn_destroy(AT(void *, 1), AT(tn_place, 2)))

static const Member tn_assign_copy_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"to", FORM_HANDLE, SLOT(2), .which = OF_tn_place, .size = sizeof(tn_place)},
    {"from_", FORM_HANDLE, SLOT(3), .which = OF_tn_place, .size = sizeof(tn_place)},
    {0},
};
ENTRY(tn_assign_copy, 220, tn_assign_copy(AT(void *, 1), AT(tn_place, 2), AT(tn_place, 3)))

static const Member tn_assign_take_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"to", FORM_HANDLE, SLOT(2), .which = OF_tn_place, .size = sizeof(tn_place)},
    {"from_", FORM_HANDLE, SLOT(3), .which = OF_tn_place, .size = sizeof(tn_place)},
    {0},
};
ENTRY(tn_assign_take, 221, tn_assign_take(AT(void *, 1), AT(tn_place, 2), AT(tn_place, 3)))

static const Member tn_size_value_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_size_value, 222, AT(tn_value, 0) = tn_size_value(AT(void *, 1), AT(tn_type, 2)))

static const Member tn_align_value_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_align_value, 223, AT(tn_value, 0) = tn_align_value(AT(void *, 1), AT(tn_type, 2)))

static const Member tn_offset_value_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"record", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"index", FORM_UNSIGNED, SLOT(3), .size = sizeof(uint32_t)},
    {0},
};
ENTRY(tn_offset_value, 224, AT(tn_value, 0) = tn_offset_value(AT(void *, 1), AT(tn_type, 2), AT(uint32_t, 3)))

static const Member tn_count_value_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"count", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_count_value, 225, AT(tn_value, 0) = tn_count_value(AT(void *, 1), AT(tn_type, 2)))

static const Member tn_metadata_value_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_metadata_value, 226, AT(tn_value, 0) = tn_metadata_value(AT(void *, 1), AT(tn_type, 2)))

static const Member tn_call_generic_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"callee", FORM_HANDLE, SLOT(2), .which = OF_tn_func, .size = sizeof(tn_func)},
    {"types", FORM_LIST, SLOT(3), .item = FORM_HANDLE, .which = OF_tn_type, .size = sizeof(tn_type), .partner = SLOT(4), .count_size = sizeof(size_t)},
    {"args", FORM_LIST, SLOT(5), .item = FORM_HANDLE, .which = OF_tn_value, .size = sizeof(tn_value), .partner = SLOT(6), .count_size = sizeof(size_t), .flags = HAS_DEFAULT, .hint = HINT_PART, .source = 1},
    {0},
};
ENTRY(tn_call_generic, 227, AT(tn_value, 0) = tn_call_generic(AT(void *, 1), AT(tn_func, 2), AT(void *, 3), AT(size_t, 4), AT(void *, 5), AT(size_t, 6)))

static const Member tn_library_open_members[] = {
    {"path", FORM_PATH, SLOT(1), .size = sizeof(char *)},
    {"problem", FORM_PROBLEM, SLOT(2), .which = OF_tn_problem, .size = sizeof(tn_problem)},
    {0},
};
ENTRY(tn_library_open, 228, AT(tn_library *, 0) = tn_library_open(AT(void *, 1), AT(void *, 2)))

static const Member tn_library_read_members[] = {
    {"path", FORM_PATH, SLOT(1), .size = sizeof(char *)},
    {"problem", FORM_PROBLEM, SLOT(2), .which = OF_tn_problem, .size = sizeof(tn_problem)},
    {0},
};
ENTRY(tn_library_read, 229, AT(tn_library *, 0) = tn_library_read(AT(void *, 1), AT(void *, 2)))

static const Member tn_library_close_members[] = {
    {"library", FORM_OBJECT, SLOT(1), .which = OF_tn_library},
    {0},
};
ENTRY(tn_library_close, 230, tn_library_close(AT(void *, 1)))

static const Member tn_library_table_members[] = {
    {"library", FORM_OBJECT, SLOT(1), .which = OF_tn_library},
    {0},
};
ENTRY(tn_library_table, 231, AT(const tn_table *, 0) = tn_library_table(AT(void *, 1)))

static const Member tn_lookup_members[] = {
    {"table", FORM_ADDRESS, SLOT(1), .size = sizeof(void *)},
    {"name", FORM_TEXT, SLOT(2), .size = sizeof(char *)},
    {"signature", FORM_ADDRESS, SLOT(3), .size = sizeof(void *)},
    {"problem", FORM_PROBLEM, SLOT(4), .which = OF_tn_problem, .size = sizeof(tn_problem)},
    {0},
};
ENTRY(tn_lookup, 232, AT(tn_function_pointer, 0) = tn_lookup(AT(void *, 1), AT(void *, 2), AT(void *, 3), AT(void *, 4)))

static const Member tn_lookup_type_members[] = {
    {"table", FORM_ADDRESS, SLOT(1), .size = sizeof(void *)},
    {"name", FORM_TEXT, SLOT(2), .size = sizeof(char *)},
    {0},
};
ENTRY(tn_lookup_type, 233, AT(const tn_descriptor *, 0) = tn_lookup_type(AT(void *, 1), AT(void *, 2)))

static const Member tn_descriptors_match_members[] = {
    {"expected", FORM_ADDRESS, SLOT(1), .size = sizeof(void *)},
    {"actual", FORM_ADDRESS, SLOT(2), .size = sizeof(void *)},
    {"problem", FORM_PROBLEM, SLOT(3), .which = OF_tn_problem, .size = sizeof(tn_problem)},
    {0},
};
ENTRY(tn_descriptors_match, 234, AT(bool, 0) = tn_descriptors_match(AT(void *, 1), AT(void *, 2), AT(void *, 3)))

static const Member tn_format_value_members[] = {
    {"type", FORM_ADDRESS, SLOT(1), .size = sizeof(void *)},
    {"value", FORM_ADDRESS, SLOT(2), .size = sizeof(void *)},
    {"text", FORM_ADDRESS, SLOT(3), .size = sizeof(void *)},
    {"capacity", FORM_UNSIGNED, SLOT(4), .size = sizeof(size_t)},
    {0},
};
ENTRY(tn_format_value, 235, AT(size_t, 0) = tn_format_value(AT(void *, 1), AT(void *, 2), AT(void *, 3), AT(size_t, 4)))

static const Member tn_print_value_members[] = {
    {"type", FORM_ADDRESS, SLOT(1), .size = sizeof(void *)},
    {"value", FORM_ADDRESS, SLOT(2), .size = sizeof(void *)},
    {0},
};
ENTRY(tn_print_value, 236, tn_print_value(AT(void *, 1), AT(void *, 2)))

static const Member tn_values_equal_members[] = {
    {"type", FORM_ADDRESS, SLOT(1), .size = sizeof(void *)},
    {"a", FORM_ADDRESS, SLOT(2), .size = sizeof(void *)},
    {"b", FORM_ADDRESS, SLOT(3), .size = sizeof(void *)},
    {0},
};
ENTRY(tn_values_equal, 237, AT(bool, 0) = tn_values_equal(AT(void *, 1), AT(void *, 2), AT(void *, 3)))

static const Member tn_check_encodable_members[] = {
    {"type", FORM_ADDRESS, SLOT(1), .size = sizeof(void *)},
    {"problem", FORM_PROBLEM, SLOT(2), .which = OF_tn_problem, .size = sizeof(tn_problem)},
    {0},
};
ENTRY(tn_check_encodable, 238, AT(tn_status, 0) = tn_check_encodable(AT(void *, 1), AT(void *, 2)))

static const Member tn_encode_members[] = {
    {"type", FORM_ADDRESS, SLOT(1), .size = sizeof(void *)},
    {"value", FORM_ADDRESS, SLOT(2), .size = sizeof(void *)},
    {"encoded", FORM_OUT, SLOT(3), .item = FORM_RECORD, .which = OF_tn_bytes, .size = sizeof(tn_bytes)},
    {"problem", FORM_PROBLEM, SLOT(4), .which = OF_tn_problem, .size = sizeof(tn_problem)},
    {0},
};
ENTRY(tn_encode, 239, AT(tn_status, 0) = tn_encode(AT(void *, 1), AT(void *, 2), AT(void *, 3), AT(void *, 4)))

static const Member tn_decode_members[] = {
    {"type", FORM_ADDRESS, SLOT(1), .size = sizeof(void *)},
    {"bytes", FORM_BYTES, SLOT(2), .partner = SLOT(3), .count_size = sizeof(size_t)},
    {"value", FORM_ADDRESS, SLOT(4), .size = sizeof(void *)},
    {"storage", FORM_OUT, SLOT(5), .item = FORM_ADDRESS, .size = sizeof(void *)},
    {"problem", FORM_PROBLEM, SLOT(6), .which = OF_tn_problem, .size = sizeof(tn_problem)},
    {0},
};
ENTRY(tn_decode, 240, AT(tn_status, 0) = tn_decode(AT(void *, 1), AT(void *, 2), AT(size_t, 3), AT(void *, 4), AT(void *, 5), AT(void *, 6)))

static const Member tn_storage_release_members[] = {
    {"storage", FORM_ADDRESS, SLOT(1), .size = sizeof(void *)},
    {0},
};
ENTRY(tn_storage_release, 241, tn_storage_release(AT(void *, 1)))

static const Member tn_call_guarded_members[] = {
    {"function", FORM_CALLBACK, SLOT(1), .which = BACK_call_guarded_function, .partner = SLOT(2), .count_size = sizeof(size_t)},
    {"problem", FORM_PROBLEM, SLOT(3), .which = OF_tn_problem, .size = sizeof(tn_problem)},
    {0},
};
ENTRY(tn_call_guarded, 242, AT(tn_status, 0) = tn_call_guarded(AT(void *, 1), AT(void *, 2), AT(void *, 3)))

static const Member tn_guard_next_members[] = {
    {"guard", FORM_ADDRESS, SLOT(1), .size = sizeof(void *)},
    {"function", FORM_ADDRESS, SLOT(2), .size = sizeof(void *)},
    {0},
};
ENTRY(tn_guard_next, 243, AT(tn_function_pointer, 0) = tn_guard_next(AT(void *, 1), AT(tn_function_pointer, 2)))

static const Member tn_import_llvm_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"bytes", FORM_BYTES, SLOT(2), .partner = SLOT(3), .count_size = sizeof(size_t)},
    {"options", FORM_OPTIONS, SLOT(4), .which = OF_tn_import_options, .size = sizeof(tn_import_options)},
    {0},
};
ENTRY(tn_import_llvm, 244, AT(bool, 0) = tn_import_llvm(AT(void *, 1), AT(void *, 2), AT(size_t, 3), AT(void *, 4)))

static const Member tn_llvm_triple_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"bytes", FORM_BYTES, SLOT(2), .partner = SLOT(3), .count_size = sizeof(size_t)},
    {0},
};
ENTRY(tn_llvm_triple, 245, AT(const char *, 0) = tn_llvm_triple(AT(void *, 1), AT(void *, 2), AT(size_t, 3)))

static const Member tn_chosen_backend_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"options", FORM_OPTIONS, SLOT(2), .which = OF_tn_compile_options, .size = sizeof(tn_compile_options)},
    {0},
};
ENTRY(tn_chosen_backend, 246, AT(tn_backend, 0) = tn_chosen_backend(AT(void *, 1), AT(void *, 2)))

static const Member tn_emit_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"format", FORM_ENUM, SLOT(2), .which = OF_tn_format, .size = sizeof(tn_format)},
    {"path", FORM_PATH, SLOT(3), .size = sizeof(char *)},
    {"compile_options", FORM_OPTIONS, SLOT(4), .which = OF_tn_compile_options, .size = sizeof(tn_compile_options)},
    {"link_options", FORM_OPTIONS, SLOT(5), .which = OF_tn_link_options, .size = sizeof(tn_link_options)},
    {0},
};
ENTRY(tn_emit, 247, AT(bool, 0) = tn_emit(AT(void *, 1), AT(tn_format, 2), AT(void *, 3), AT(void *, 4), AT(void *, 5)))

static const Member tn_emit_with_companion_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"format", FORM_ENUM, SLOT(2), .which = OF_tn_format, .size = sizeof(tn_format)},
    {"path", FORM_PATH, SLOT(3), .size = sizeof(char *)},
    {"compile_options", FORM_OPTIONS, SLOT(4), .which = OF_tn_compile_options, .size = sizeof(tn_compile_options)},
    {"link_options", FORM_OPTIONS, SLOT(5), .which = OF_tn_link_options, .size = sizeof(tn_link_options)},
    {"companion_path", FORM_PATH, SLOT(6), .size = sizeof(char *)},
    {"bytes", FORM_BYTES, SLOT(7), .partner = SLOT(8), .count_size = sizeof(size_t), .flags = TAKES_TEXT},
    {0},
};
ENTRY(tn_emit_with_companion, 248, AT(bool, 0) = tn_emit_with_companion(AT(void *, 1), AT(tn_format, 2), AT(void *, 3), AT(void *, 4), AT(void *, 5), AT(void *, 6), AT(void *, 7), AT(size_t, 8)))

static const Member tn_emit_to_memory_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"format", FORM_ENUM, SLOT(2), .which = OF_tn_format, .size = sizeof(tn_format)},
    {"compile_options", FORM_OPTIONS, SLOT(3), .which = OF_tn_compile_options, .size = sizeof(tn_compile_options)},
    {"receiver", FORM_RECEIVER, SLOT(4), .partner = SLOT(5), .count_size = sizeof(size_t)},
    {0},
};
ENTRY(tn_emit_to_memory, 249, AT(bool, 0) = tn_emit_to_memory(AT(void *, 1), AT(tn_format, 2), AT(void *, 3), AT(tn_receiver, 4), AT(void *, 5)))

static const Member tn_list_headers_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"compile_options", FORM_OPTIONS, SLOT(2), .which = OF_tn_compile_options, .size = sizeof(tn_compile_options)},
    {"link_options", FORM_OPTIONS, SLOT(3), .which = OF_tn_link_options, .size = sizeof(tn_link_options)},
    {"receiver", FORM_RECEIVER, SLOT(4), .partner = SLOT(5), .count_size = sizeof(size_t)},
    {0},
};
ENTRY(tn_list_headers, 250, AT(bool, 0) = tn_list_headers(AT(void *, 1), AT(void *, 2), AT(void *, 3), AT(tn_receiver, 4), AT(void *, 5)))

static const Member tn_compile_ahead_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"options", FORM_OPTIONS, SLOT(2), .which = OF_tn_compile_options, .size = sizeof(tn_compile_options)},
    {0},
};
ENTRY(tn_compile_ahead, 251, tn_compile_ahead(AT(void *, 1), AT(void *, 2)))

static const Member tn_compile_once_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"options", FORM_OPTIONS, SLOT(2), .which = OF_tn_compile_options, .size = sizeof(tn_compile_options)},
    {0},
};
ENTRY(tn_compile_once, 252, tn_compile_once(AT(void *, 1), AT(void *, 2)))

static const Member tn_jit_new_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"options", FORM_OPTIONS, SLOT(2), .which = OF_tn_compile_options, .size = sizeof(tn_compile_options)},
    {0},
};
ENTRY(tn_jit_new, 253, AT(tn_jit *, 0) = tn_jit_new(AT(void *, 1), AT(void *, 2)))

static const Member tn_jit_new_with_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"compile_options", FORM_OPTIONS, SLOT(2), .which = OF_tn_compile_options, .size = sizeof(tn_compile_options)},
    {"jit_options", FORM_OPTIONS, SLOT(3), .which = OF_tn_jit_options, .size = sizeof(tn_jit_options)},
    {0},
};
ENTRY(tn_jit_new_with, 254, AT(tn_jit *, 0) = tn_jit_new_with(AT(void *, 1), AT(void *, 2), AT(void *, 3)))

static const Member tn_jit_release_members[] = {
    {"jit", FORM_OBJECT, SLOT(1), .which = OF_tn_jit},
    {0},
};
ENTRY(tn_jit_release, 255, tn_jit_release(AT(void *, 1)))

static const Member tn_jit_define_function_members[] = {
    {"jit", FORM_OBJECT, SLOT(1), .which = OF_tn_jit},
    {"name", FORM_TEXT, SLOT(2), .size = sizeof(char *)},
    {"signature", FORM_HANDLE, SLOT(3), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"function", FORM_ADDRESS, SLOT(4), .size = sizeof(void *)},
    {0},
};
ENTRY(tn_jit_define_function, 256, AT(bool, 0) = tn_jit_define_function(AT(void *, 1), AT(void *, 2), AT(tn_type, 3), AT(tn_function_pointer, 4)))

static const Member tn_jit_define_global_members[] = {
    {"jit", FORM_OBJECT, SLOT(1), .which = OF_tn_jit},
    {"name", FORM_TEXT, SLOT(2), .size = sizeof(char *)},
    {"type", FORM_HANDLE, SLOT(3), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"address", FORM_ADDRESS, SLOT(4), .size = sizeof(void *)},
    {0},
};
ENTRY(tn_jit_define_global, 257, AT(bool, 0) = tn_jit_define_global(AT(void *, 1), AT(void *, 2), AT(tn_type, 3), AT(void *, 4)))

static const Member tn_jit_add_members[] = {
    {"jit", FORM_OBJECT, SLOT(1), .which = OF_tn_jit},
    {"m", FORM_OBJECT, SLOT(2), .which = OF_tn_module},
    {0},
};
ENTRY(tn_jit_add, 258, AT(tn_code *, 0) = tn_jit_add(AT(void *, 1), AT(void *, 2)))

static const Member tn_jit_add_with_members[] = {
    {"jit", FORM_OBJECT, SLOT(1), .which = OF_tn_jit},
    {"m", FORM_OBJECT, SLOT(2), .which = OF_tn_module},
    {"options", FORM_OPTIONS, SLOT(3), .which = OF_tn_compile_options, .size = sizeof(tn_compile_options)},
    {0},
};
ENTRY(tn_jit_add_with, 259, AT(tn_code *, 0) = tn_jit_add_with(AT(void *, 1), AT(void *, 2), AT(void *, 3)))

static const Member tn_jit_add_helpers_members[] = {
    {"jit", FORM_OBJECT, SLOT(1), .which = OF_tn_jit},
    {"m", FORM_OBJECT, SLOT(2), .which = OF_tn_module},
    {"options", FORM_OPTIONS, SLOT(3), .which = OF_tn_compile_options, .size = sizeof(tn_compile_options)},
    {0},
};
ENTRY(tn_jit_add_helpers, 260, AT(tn_code *, 0) = tn_jit_add_helpers(AT(void *, 1), AT(void *, 2), AT(void *, 3)))

static const Member tn_jit_add_object_members[] = {
    {"jit", FORM_OBJECT, SLOT(1), .which = OF_tn_jit},
    {"cx", FORM_OBJECT, SLOT(2), .which = OF_tn_context},
    {"bytes", FORM_BYTES, SLOT(3), .partner = SLOT(4), .count_size = sizeof(size_t)},
    {0},
};
ENTRY(tn_jit_add_object, 261, AT(tn_code *, 0) = tn_jit_add_object(AT(void *, 1), AT(void *, 2), AT(void *, 3), AT(size_t, 4)))

static const Member tn_code_was_cached_members[] = {
    {"code", FORM_OBJECT, SLOT(1), .which = OF_tn_code},
    {0},
};
ENTRY(tn_code_was_cached, 262, AT(bool, 0) = tn_code_was_cached(AT(void *, 1)))

static const Member tn_code_release_members[] = {
    {"code", FORM_OBJECT, SLOT(1), .which = OF_tn_code},
    {0},
};
ENTRY(tn_code_release, 263, tn_code_release(AT(void *, 1)))

static const Member tn_code_keep_members[] = {
    {"code", FORM_OBJECT, SLOT(1), .which = OF_tn_code},
    {0},
};
ENTRY(tn_code_keep, 264, tn_code_keep(AT(void *, 1)))

static const Member tn_jit_pin_members[] = {
    {"jit", FORM_OBJECT, SLOT(1), .which = OF_tn_jit},
    {0},
};
ENTRY(tn_jit_pin, 265, AT(tn_pin *, 0) = tn_jit_pin(AT(void *, 1)))

static const Member tn_pin_release_members[] = {
    {"pin", FORM_OBJECT, SLOT(1), .which = OF_tn_pin},
    {0},
};
ENTRY(tn_pin_release, 266, tn_pin_release(AT(void *, 1)))

static const Member tn_code_function_members[] = {
    {"code", FORM_OBJECT, SLOT(1), .which = OF_tn_code},
    {"name", FORM_TEXT, SLOT(2), .size = sizeof(char *)},
    {"signature", FORM_HANDLE, SLOT(3), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_code_function, 267, AT(tn_function_pointer, 0) = tn_code_function(AT(void *, 1), AT(void *, 2), AT(tn_type, 3)))

static const Member tn_code_global_members[] = {
    {"code", FORM_OBJECT, SLOT(1), .which = OF_tn_code},
    {"name", FORM_TEXT, SLOT(2), .size = sizeof(char *)},
    {"type", FORM_HANDLE, SLOT(3), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_code_global, 268, AT(void *, 0) = tn_code_global(AT(void *, 1), AT(void *, 2), AT(tn_type, 3)))

static const Member tn_code_symbol_type_members[] = {
    {"code", FORM_OBJECT, SLOT(1), .which = OF_tn_code},
    {"name", FORM_TEXT, SLOT(2), .size = sizeof(char *)},
    {0},
};
ENTRY(tn_code_symbol_type, 269, AT(tn_type, 0) = tn_code_symbol_type(AT(void *, 1), AT(void *, 2)))

static const Member tn_code_global_flags_members[] = {
    {"code", FORM_OBJECT, SLOT(1), .which = OF_tn_code},
    {"name", FORM_TEXT, SLOT(2), .size = sizeof(char *)},
    {0},
};
ENTRY(tn_code_global_flags, 270, AT(uint32_t, 0) = tn_code_global_flags(AT(void *, 1), AT(void *, 2)))

static const Member tn_jit_function_members[] = {
    {"jit", FORM_OBJECT, SLOT(1), .which = OF_tn_jit},
    {"name", FORM_TEXT, SLOT(2), .size = sizeof(char *)},
    {"signature", FORM_HANDLE, SLOT(3), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_jit_function, 271, AT(tn_function_pointer, 0) = tn_jit_function(AT(void *, 1), AT(void *, 2), AT(tn_type, 3)))

static const Member tn_jit_global_members[] = {
    {"jit", FORM_OBJECT, SLOT(1), .which = OF_tn_jit},
    {"name", FORM_TEXT, SLOT(2), .size = sizeof(char *)},
    {"type", FORM_HANDLE, SLOT(3), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_jit_global, 272, AT(void *, 0) = tn_jit_global(AT(void *, 1), AT(void *, 2), AT(tn_type, 3)))

static const Member tn_jit_function_in_members[] = {
    {"jit", FORM_OBJECT, SLOT(1), .which = OF_tn_jit},
    {"cx", FORM_OBJECT, SLOT(2), .which = OF_tn_context},
    {"name", FORM_TEXT, SLOT(3), .size = sizeof(char *)},
    {"signature", FORM_HANDLE, SLOT(4), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_jit_function_in, 273, AT(tn_function_pointer, 0) = tn_jit_function_in(AT(void *, 1), AT(void *, 2), AT(void *, 3), AT(tn_type, 4)))

static const Member tn_jit_global_in_members[] = {
    {"jit", FORM_OBJECT, SLOT(1), .which = OF_tn_jit},
    {"cx", FORM_OBJECT, SLOT(2), .which = OF_tn_context},
    {"name", FORM_TEXT, SLOT(3), .size = sizeof(char *)},
    {"type", FORM_HANDLE, SLOT(4), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_jit_global_in, 274, AT(void *, 0) = tn_jit_global_in(AT(void *, 1), AT(void *, 2), AT(void *, 3), AT(tn_type, 4)))

static const Member tn_code_request_tier_members[] = {
    {"code", FORM_OBJECT, SLOT(1), .which = OF_tn_code},
    {"name", FORM_TEXT, SLOT(2), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"level", FORM_ENUM, SLOT(3), .which = OF_tn_optimization, .size = sizeof(tn_optimization)},
    {0},
};
ENTRY(tn_code_request_tier, 275, AT(bool, 0) = tn_code_request_tier(AT(void *, 1), AT(void *, 2), AT(tn_optimization, 3)))

static const Member tn_code_await_tiers_members[] = {
    {"code", FORM_OBJECT, SLOT(1), .which = OF_tn_code},
    {0},
};
ENTRY(tn_code_await_tiers, 276, AT(bool, 0) = tn_code_await_tiers(AT(void *, 1)))

static const Member tn_code_cancel_tiers_members[] = {
    {"code", FORM_OBJECT, SLOT(1), .which = OF_tn_code},
    {0},
};
ENTRY(tn_code_cancel_tiers, 277, tn_code_cancel_tiers(AT(void *, 1)))

static const Member tn_jit_locate_members[] = {
    {"jit", FORM_OBJECT, SLOT(1), .which = OF_tn_jit},
    {"address", FORM_UNSIGNED, SLOT(2), .size = sizeof(uintptr_t)},
    {"site", FORM_OUT, SLOT(3), .item = FORM_RECORD, .which = OF_tn_code_site, .size = sizeof(tn_code_site)},
    {0},
};
ENTRY(tn_jit_locate, 278, AT(bool, 0) = tn_jit_locate(AT(void *, 1), AT(void *, 2), AT(void *, 3)))

static const Member tn_code_locate_members[] = {
    {"code", FORM_OBJECT, SLOT(1), .which = OF_tn_code},
    {"name", FORM_TEXT, SLOT(2), .size = sizeof(char *)},
    {"site", FORM_OUT, SLOT(3), .item = FORM_RECORD, .which = OF_tn_code_site, .size = sizeof(tn_code_site)},
    {0},
};
ENTRY(tn_code_locate, 279, AT(bool, 0) = tn_code_locate(AT(void *, 1), AT(void *, 2), AT(void *, 3)))

static const Member tn_set_group_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"symbol", FORM_HANDLE, SLOT(2), .which = OF_tn_symbol, .size = sizeof(tn_symbol)},
    {"group", FORM_TEXT, SLOT(3), .size = sizeof(char *)},
    {0},
};
ENTRY(tn_set_group, 280, tn_set_group(AT(void *, 1), AT(tn_symbol, 2), AT(void *, 3)))

static const Member tn_keep_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"symbol", FORM_HANDLE, SLOT(2), .which = OF_tn_symbol, .size = sizeof(tn_symbol)},
    {0},
};
ENTRY(tn_keep, 281, tn_keep(AT(void *, 1), AT(tn_symbol, 2)))

static const Member tn_add_constructor_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"function", FORM_HANDLE, SLOT(2), .which = OF_tn_func, .size = sizeof(tn_func)},
    {"priority", FORM_UNSIGNED, SLOT(3), .size = sizeof(uint32_t)},
    {0},
};
ENTRY(tn_add_constructor, 282, tn_add_constructor(AT(void *, 1), AT(tn_func, 2), AT(uint32_t, 3)))

static const Member tn_add_destructor_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"function", FORM_HANDLE, SLOT(2), .which = OF_tn_func, .size = sizeof(tn_func)},
    {"priority", FORM_UNSIGNED, SLOT(3), .size = sizeof(uint32_t)},
    {0},
};
ENTRY(tn_add_destructor, 283, tn_add_destructor(AT(void *, 1), AT(tn_func, 2), AT(uint32_t, 3)))

static const Member tn_set_thread_model_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"global_", FORM_HANDLE, SLOT(2), .which = OF_tn_global, .size = sizeof(tn_global)},
    {"model", FORM_ENUM, SLOT(3), .which = OF_tn_thread_model, .size = sizeof(tn_thread_model)},
    {0},
};
ENTRY(tn_set_thread_model, 284, tn_set_thread_model(AT(void *, 1), AT(tn_global, 2), AT(tn_thread_model, 3)))

static const Member tn_complete_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"symbol", FORM_HANDLE, SLOT(2), .which = OF_tn_symbol, .size = sizeof(tn_symbol)},
    {"type", FORM_HANDLE, SLOT(3), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_complete, 285, tn_complete(AT(void *, 1), AT(tn_symbol, 2), AT(tn_type, 3)))

static const Member tn_asm_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"text", FORM_TEXT, SLOT(2), .size = sizeof(char *)},
    {"operands", FORM_LIST, SLOT(3), .item = FORM_RECORD, .which = OF_tn_asm_operand, .size = sizeof(tn_asm_operand), .partner = SLOT(4), .count_size = sizeof(size_t), .flags = HAS_DEFAULT},
    {"clobbers", FORM_TEXT, SLOT(5), .size = sizeof(char *), .flags = HAS_DEFAULT | MAY_BE_NONE},
    {"flags", FORM_UNSIGNED, SLOT(6), .size = sizeof(uint32_t), .flags = HAS_DEFAULT},
    {0},
};
ENTRY(tn_asm, 286, tn_asm(AT(void *, 1), AT(void *, 2), AT(void *, 3), AT(size_t, 4), AT(void *, 5), AT(uint32_t, 6)))

static const Member tn_intrinsic_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"name", FORM_TEXT, SLOT(2), .size = sizeof(char *)},
    {"result", FORM_HANDLE, SLOT(3), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"args", FORM_LIST, SLOT(4), .item = FORM_HANDLE, .which = OF_tn_value, .size = sizeof(tn_value), .partner = SLOT(5), .count_size = sizeof(size_t), .flags = HAS_DEFAULT},
    {0},
};
ENTRY(tn_intrinsic, 287, AT(tn_value, 0) = tn_intrinsic(AT(void *, 1), AT(void *, 2), AT(tn_type, 3), AT(void *, 4), AT(size_t, 5)))

static const Member tn_set_features_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"function", FORM_HANDLE, SLOT(2), .which = OF_tn_func, .size = sizeof(tn_func)},
    {"features", FORM_TEXT, SLOT(3), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {0},
};
ENTRY(tn_set_features, 288, tn_set_features(AT(void *, 1), AT(tn_func, 2), AT(void *, 3)))

static const Member tn_binary_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"op", FORM_ENUM, SLOT(2), .which = OF_tn_op, .size = sizeof(tn_op)},
    {"mode", FORM_ENUM, SLOT(3), .which = OF_tn_mode, .size = sizeof(tn_mode)},
    {"x", FORM_HANDLE, SLOT(4), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_PEER, .source = 3},
    {"y", FORM_HANDLE, SLOT(5), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_OPERAND, .source = 3},
    {0},
};
ENTRY(tn_binary, 289, AT(tn_value, 0) = tn_binary(AT(void *, 1), AT(tn_op, 2), AT(tn_mode, 3), AT(tn_value, 4), AT(tn_value, 5)))

static const Member tn_binary_flagged_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"op", FORM_ENUM, SLOT(2), .which = OF_tn_op, .size = sizeof(tn_op)},
    {"x", FORM_HANDLE, SLOT(3), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_PEER, .source = 2},
    {"y", FORM_HANDLE, SLOT(4), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_OPERAND, .source = 2},
    {"fault", FORM_OUT, SLOT(5), .item = FORM_HANDLE, .which = OF_tn_value, .size = sizeof(tn_value)},
    {0},
};
ENTRY(tn_binary_flagged, 290, AT(tn_value, 0) = tn_binary_flagged(AT(void *, 1), AT(tn_op, 2), AT(tn_value, 3), AT(tn_value, 4), AT(void *, 5)))

static const Member tn_binary_or_jump_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"op", FORM_ENUM, SLOT(2), .which = OF_tn_op, .size = sizeof(tn_op)},
    {"x", FORM_HANDLE, SLOT(3), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_PEER, .source = 2},
    {"y", FORM_HANDLE, SLOT(4), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_OPERAND, .source = 2},
    {"on_fault", FORM_HANDLE, SLOT(5), .which = OF_tn_block, .size = sizeof(tn_block)},
    {0},
};
ENTRY(tn_binary_or_jump, 291, AT(tn_value, 0) = tn_binary_or_jump(AT(void *, 1), AT(tn_op, 2), AT(tn_value, 3), AT(tn_value, 4), AT(tn_block, 5)))

static const Member tn_add_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"x", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_PEER, .source = 1},
    {"y", FORM_HANDLE, SLOT(3), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_PEER, .source = 1},
    {0},
};
ENTRY(tn_add, 292, AT(tn_value, 0) = tn_add(AT(void *, 1), AT(tn_value, 2), AT(tn_value, 3)))

static const Member tn_sub_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"x", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_PEER, .source = 1},
    {"y", FORM_HANDLE, SLOT(3), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_PEER, .source = 1},
    {0},
};
ENTRY(tn_sub, 293, AT(tn_value, 0) = tn_sub(AT(void *, 1), AT(tn_value, 2), AT(tn_value, 3)))

static const Member tn_mul_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"x", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_PEER, .source = 1},
    {"y", FORM_HANDLE, SLOT(3), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_PEER, .source = 1},
    {0},
};
ENTRY(tn_mul, 294, AT(tn_value, 0) = tn_mul(AT(void *, 1), AT(tn_value, 2), AT(tn_value, 3)))

static const Member tn_div_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"x", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_PEER, .source = 1},
    {"y", FORM_HANDLE, SLOT(3), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_PEER, .source = 1},
    {0},
};
ENTRY(tn_div, 295, AT(tn_value, 0) = tn_div(AT(void *, 1), AT(tn_value, 2), AT(tn_value, 3)))

static const Member tn_rem_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"x", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_PEER, .source = 1},
    {"y", FORM_HANDLE, SLOT(3), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_PEER, .source = 1},
    {0},
};
ENTRY(tn_rem, 296, AT(tn_value, 0) = tn_rem(AT(void *, 1), AT(tn_value, 2), AT(tn_value, 3)))

static const Member tn_negate_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"mode", FORM_ENUM, SLOT(2), .which = OF_tn_mode, .size = sizeof(tn_mode)},
    {"x", FORM_HANDLE, SLOT(3), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_PEER, .source = 2},
    {0},
};
ENTRY(tn_negate, 297, AT(tn_value, 0) = tn_negate(AT(void *, 1), AT(tn_mode, 2), AT(tn_value, 3)))

static const Member tn_unary_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"op", FORM_ENUM, SLOT(2), .which = OF_tn_unary_op, .size = sizeof(tn_unary_op)},
    {"x", FORM_HANDLE, SLOT(3), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_PEER, .source = 2},
    {0},
};
ENTRY(tn_unary, 298, AT(tn_value, 0) = tn_unary(AT(void *, 1), AT(tn_unary_op, 2), AT(tn_value, 3)))

static const Member tn_multiply_add_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"x", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_PEER, .source = 1},
    {"y", FORM_HANDLE, SLOT(3), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_PEER, .source = 1},
    {"z", FORM_HANDLE, SLOT(4), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_PEER, .source = 1},
    {0},
};
ENTRY(tn_multiply_add, 299, AT(tn_value, 0) = tn_multiply_add(AT(void *, 1), AT(tn_value, 2), AT(tn_value, 3), AT(tn_value, 4)))

static const Member tn_set_fast_math_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"fast", FORM_BOOL, SLOT(2), .size = sizeof(bool)},
    {0},
};
ENTRY(tn_set_fast_math, 300, tn_set_fast_math(AT(void *, 1), AT(bool, 2)))

static const Member tn_compare_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"comparison", FORM_ENUM, SLOT(2), .which = OF_tn_comparison, .size = sizeof(tn_comparison)},
    {"x", FORM_HANDLE, SLOT(3), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_PEER, .source = 2},
    {"y", FORM_HANDLE, SLOT(4), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_PEER, .source = 2},
    {0},
};
ENTRY(tn_compare, 301, AT(tn_value, 0) = tn_compare(AT(void *, 1), AT(tn_comparison, 2), AT(tn_value, 3), AT(tn_value, 4)))

static const Member tn_select_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"condition", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value)},
    {"if_true", FORM_HANDLE, SLOT(3), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_PEER, .source = 2},
    {"if_false", FORM_HANDLE, SLOT(4), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_PEER, .source = 2},
    {0},
};
ENTRY(tn_select, 302, AT(tn_value, 0) = tn_select(AT(void *, 1), AT(tn_value, 2), AT(tn_value, 3), AT(tn_value, 4)))

static const Member tn_cast_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"mode", FORM_ENUM, SLOT(2), .which = OF_tn_mode, .size = sizeof(tn_mode)},
    {"type", FORM_HANDLE, SLOT(3), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"x", FORM_HANDLE, SLOT(4), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_PEER, .source = 3},
    {0},
};
ENTRY(tn_cast, 303, AT(tn_value, 0) = tn_cast(AT(void *, 1), AT(tn_mode, 2), AT(tn_type, 3), AT(tn_value, 4)))

static const Member tn_cast_flagged_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"x", FORM_HANDLE, SLOT(3), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_PEER, .source = 2},
    {"fault", FORM_OUT, SLOT(4), .item = FORM_HANDLE, .which = OF_tn_value, .size = sizeof(tn_value)},
    {0},
};
ENTRY(tn_cast_flagged, 304, AT(tn_value, 0) = tn_cast_flagged(AT(void *, 1), AT(tn_type, 2), AT(tn_value, 3), AT(void *, 4)))

static const Member tn_bit_cast_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"x", FORM_HANDLE, SLOT(3), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_PEER, .source = 2},
    {0},
};
ENTRY(tn_bit_cast, 305, AT(tn_value, 0) = tn_bit_cast(AT(void *, 1), AT(tn_type, 2), AT(tn_value, 3)))

static const Member tn_freeze_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"x", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_PEER, .source = 1},
    {0},
};
ENTRY(tn_freeze, 306, AT(tn_value, 0) = tn_freeze(AT(void *, 1), AT(tn_value, 2)))

static const Member tn_splat_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"vector", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"lane", FORM_HANDLE, SLOT(3), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_CHILD, .source = 1},
    {0},
};
ENTRY(tn_splat, 307, AT(tn_value, 0) = tn_splat(AT(void *, 1), AT(tn_type, 2), AT(tn_value, 3)))

static const Member tn_replace_lane_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"vector", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value)},
    {"index", FORM_HANDLE, SLOT(3), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_COUNT, .source = 0},
    {"lane", FORM_HANDLE, SLOT(4), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_CHILD, .source = 1},
    {0},
};
ENTRY(tn_replace_lane, 308, AT(tn_value, 0) = tn_replace_lane(AT(void *, 1), AT(tn_value, 2), AT(tn_value, 3), AT(tn_value, 4)))

static const Member tn_shuffle_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"x", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_PEER, .source = 1},
    {"y", FORM_HANDLE, SLOT(3), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_PEER, .source = 1},
    {"lanes", FORM_LIST, SLOT(4), .item = FORM_UNSIGNED, .size = sizeof(uint32_t), .partner = SLOT(5), .count_size = sizeof(size_t)},
    {0},
};
ENTRY(tn_shuffle, 309, AT(tn_value, 0) = tn_shuffle(AT(void *, 1), AT(tn_value, 2), AT(tn_value, 3), AT(void *, 4), AT(size_t, 5)))

static const Member tn_reduce_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"op", FORM_ENUM, SLOT(2), .which = OF_tn_op, .size = sizeof(tn_op)},
    {"vector", FORM_HANDLE, SLOT(3), .which = OF_tn_value, .size = sizeof(tn_value)},
    {0},
};
ENTRY(tn_reduce, 310, AT(tn_value, 0) = tn_reduce(AT(void *, 1), AT(tn_op, 2), AT(tn_value, 3)))

static const Member tn_local_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"name", FORM_TEXT, SLOT(3), .size = sizeof(char *), .flags = HAS_DEFAULT | MAY_BE_NONE},
    {0},
};
ENTRY(tn_local, 311, AT(tn_place, 0) = tn_local(AT(void *, 1), AT(tn_type, 2), AT(void *, 3)))

static const Member tn_local_aligned_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"name", FORM_TEXT, SLOT(3), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"alignment", FORM_UNSIGNED, SLOT(4), .size = sizeof(uint32_t)},
    {0},
};
ENTRY(tn_local_aligned, 312, AT(tn_place, 0) = tn_local_aligned(AT(void *, 1), AT(tn_type, 2), AT(void *, 3), AT(uint32_t, 4)))

static const Member tn_local_from_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"name", FORM_TEXT, SLOT(3), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"value", FORM_HANDLE, SLOT(4), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_SAME, .source = 1},
    {0},
};
ENTRY(tn_local_from, 313, AT(tn_place, 0) = tn_local_from(AT(void *, 1), AT(tn_type, 2), AT(void *, 3), AT(tn_value, 4)))

static const Member tn_global_place_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"global_", FORM_HANDLE, SLOT(2), .which = OF_tn_global, .size = sizeof(tn_global)},
    {0},
};
ENTRY(tn_global_place, 314, AT(tn_place, 0) = tn_global_place(AT(void *, 1), AT(tn_global, 2)))

static const Member tn_deref_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"pointer", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value)},
    {0},
};
ENTRY(tn_deref, 315, AT(tn_place, 0) = tn_deref(AT(void *, 1), AT(tn_value, 2)))

static const Member tn_place_at_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"pointer", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value)},
    {"offset", FORM_SIGNED, SLOT(3), .size = sizeof(int64_t)},
    {"type", FORM_HANDLE, SLOT(4), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"alignment", FORM_UNSIGNED, SLOT(5), .size = sizeof(uint32_t), .flags = HAS_DEFAULT},
    {0},
};
ENTRY(tn_place_at, 316, AT(tn_place, 0) = tn_place_at(AT(void *, 1), AT(tn_value, 2), AT(int64_t, 3), AT(tn_type, 4), AT(uint32_t, 5)))

static const Member tn_value_place_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"value", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value)},
    {0},
};
ENTRY(tn_value_place, 317, AT(tn_place, 0) = tn_value_place(AT(void *, 1), AT(tn_value, 2)))

static const Member tn_result_place_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {0},
};
ENTRY(tn_result_place, 318, AT(tn_place, 0) = tn_result_place(AT(void *, 1)))

static const Member tn_stack_allocate_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"element", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"count", FORM_HANDLE, SLOT(3), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_COUNT, .source = 0},
    {0},
};
ENTRY(tn_stack_allocate, 319, AT(tn_value, 0) = tn_stack_allocate(AT(void *, 1), AT(tn_type, 2), AT(tn_value, 3)))

static const Member tn_stack_allocate_aligned_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"element", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"count", FORM_HANDLE, SLOT(3), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_COUNT, .source = 0},
    {"alignment", FORM_UNSIGNED, SLOT(4), .size = sizeof(uint32_t)},
    {0},
};
ENTRY(tn_stack_allocate_aligned, 320, AT(tn_value, 0) = tn_stack_allocate_aligned(AT(void *, 1), AT(tn_type, 2), AT(tn_value, 3), AT(uint32_t, 4)))

static const Member tn_stack_save_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {0},
};
ENTRY(tn_stack_save, 321, AT(tn_value, 0) = tn_stack_save(AT(void *, 1)))

static const Member tn_stack_restore_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"mark", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value)},
    {0},
};
ENTRY(tn_stack_restore, 322, tn_stack_restore(AT(void *, 1), AT(tn_value, 2)))

static const Member tn_field_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"aggregate", FORM_HANDLE, SLOT(2), .which = OF_tn_place, .size = sizeof(tn_place)},
    {"name", FORM_TEXT, SLOT(3), .size = sizeof(char *)},
    {0},
};
ENTRY(tn_field, 323, AT(tn_place, 0) = tn_field(AT(void *, 1), AT(tn_place, 2), AT(void *, 3)))

static const Member tn_field_at_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"aggregate", FORM_HANDLE, SLOT(2), .which = OF_tn_place, .size = sizeof(tn_place)},
    {"index", FORM_UNSIGNED, SLOT(3), .size = sizeof(uint32_t)},
    {0},
};
ENTRY(tn_field_at, 324, AT(tn_place, 0) = tn_field_at(AT(void *, 1), AT(tn_place, 2), AT(uint32_t, 3)))

static const Member tn_payload_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"optional", FORM_HANDLE, SLOT(2), .which = OF_tn_place, .size = sizeof(tn_place)},
    {0},
};
ENTRY(tn_payload, 325, AT(tn_place, 0) = tn_payload(AT(void *, 1), AT(tn_place, 2)))

static const Member tn_element_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"array", FORM_HANDLE, SLOT(2), .which = OF_tn_place, .size = sizeof(tn_place)},
    {"index", FORM_HANDLE, SLOT(3), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_COUNT, .source = 0},
    {0},
};
ENTRY(tn_element, 326, AT(tn_place, 0) = tn_element(AT(void *, 1), AT(tn_place, 2), AT(tn_value, 3)))

static const Member tn_index_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"pointer", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value)},
    {"index", FORM_HANDLE, SLOT(3), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_COUNT, .source = 0},
    {0},
};
ENTRY(tn_index, 327, AT(tn_place, 0) = tn_index(AT(void *, 1), AT(tn_value, 2), AT(tn_value, 3)))

static const Member tn_volatile_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"place", FORM_HANDLE, SLOT(2), .which = OF_tn_place, .size = sizeof(tn_place)},
    {0},
};
ENTRY(tn_volatile, 328, AT(tn_place, 0) = tn_volatile(AT(void *, 1), AT(tn_place, 2)))

static const Member tn_place_type_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"place", FORM_HANDLE, SLOT(2), .which = OF_tn_place, .size = sizeof(tn_place)},
    {0},
};
ENTRY(tn_place_type, 329, AT(tn_type, 0) = tn_place_type(AT(void *, 1), AT(tn_place, 2)))

static const Member tn_address_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"place", FORM_HANDLE, SLOT(2), .which = OF_tn_place, .size = sizeof(tn_place)},
    {0},
};
ENTRY(tn_address, 330, AT(tn_value, 0) = tn_address(AT(void *, 1), AT(tn_place, 2)))

static const Member tn_advance_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"pointer", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value)},
    {"count", FORM_HANDLE, SLOT(3), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_COUNT, .source = 0},
    {0},
};
ENTRY(tn_advance, 331, AT(tn_value, 0) = tn_advance(AT(void *, 1), AT(tn_value, 2), AT(tn_value, 3)))

static const Member tn_pointer_difference_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"x", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_PEER, .source = 1},
    {"y", FORM_HANDLE, SLOT(3), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_PEER, .source = 1},
    {0},
};
ENTRY(tn_pointer_difference, 332, AT(tn_value, 0) = tn_pointer_difference(AT(void *, 1), AT(tn_value, 2), AT(tn_value, 3)))

static const Member tn_load_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"place", FORM_HANDLE, SLOT(2), .which = OF_tn_place, .size = sizeof(tn_place)},
    {0},
};
ENTRY(tn_load, 333, AT(tn_value, 0) = tn_load(AT(void *, 1), AT(tn_place, 2)))

static const Member tn_store_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"place", FORM_HANDLE, SLOT(2), .which = OF_tn_place, .size = sizeof(tn_place)},
    {"value", FORM_HANDLE, SLOT(3), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_SAME, .source = 1},
    {0},
};
ENTRY(tn_store, 334, tn_store(AT(void *, 1), AT(tn_place, 2), AT(tn_value, 3)))

static const Member tn_load_tag_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"place", FORM_HANDLE, SLOT(2), .which = OF_tn_place, .size = sizeof(tn_place)},
    {0},
};
ENTRY(tn_load_tag, 335, AT(tn_value, 0) = tn_load_tag(AT(void *, 1), AT(tn_place, 2)))

static const Member tn_set_tag_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"place", FORM_HANDLE, SLOT(2), .which = OF_tn_place, .size = sizeof(tn_place)},
    {"index", FORM_UNSIGNED, SLOT(3), .size = sizeof(uint32_t)},
    {0},
};
ENTRY(tn_set_tag, 336, tn_set_tag(AT(void *, 1), AT(tn_place, 2), AT(uint32_t, 3)))

static const Member tn_memory_copy_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"to", FORM_HANDLE, SLOT(2), .which = OF_tn_place, .size = sizeof(tn_place)},
    {"from_", FORM_HANDLE, SLOT(3), .which = OF_tn_place, .size = sizeof(tn_place)},
    {"count", FORM_HANDLE, SLOT(4), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_COUNT, .source = 0},
    {0},
};
ENTRY(tn_memory_copy, 337, tn_memory_copy(AT(void *, 1), AT(tn_place, 2), AT(tn_place, 3), AT(tn_value, 4)))

static const Member tn_memory_move_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"to", FORM_HANDLE, SLOT(2), .which = OF_tn_place, .size = sizeof(tn_place)},
    {"from_", FORM_HANDLE, SLOT(3), .which = OF_tn_place, .size = sizeof(tn_place)},
    {"count", FORM_HANDLE, SLOT(4), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_COUNT, .source = 0},
    {0},
};
ENTRY(tn_memory_move, 338, tn_memory_move(AT(void *, 1), AT(tn_place, 2), AT(tn_place, 3), AT(tn_value, 4)))

static const Member tn_memory_fill_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"to", FORM_HANDLE, SLOT(2), .which = OF_tn_place, .size = sizeof(tn_place)},
    {"item", FORM_HANDLE, SLOT(3), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_SAME, .source = 1},
    {"count", FORM_HANDLE, SLOT(4), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_COUNT, .source = 0},
    {0},
};
ENTRY(tn_memory_fill, 339, tn_memory_fill(AT(void *, 1), AT(tn_place, 2), AT(tn_value, 3), AT(tn_value, 4)))

static const Member tn_atomic_load_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"place", FORM_HANDLE, SLOT(2), .which = OF_tn_place, .size = sizeof(tn_place)},
    {"ordering", FORM_ENUM, SLOT(3), .which = OF_tn_ordering, .size = sizeof(tn_ordering)},
    {0},
};
ENTRY(tn_atomic_load, 340, AT(tn_value, 0) = tn_atomic_load(AT(void *, 1), AT(tn_place, 2), AT(tn_ordering, 3)))

static const Member tn_atomic_store_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"place", FORM_HANDLE, SLOT(2), .which = OF_tn_place, .size = sizeof(tn_place)},
    {"value", FORM_HANDLE, SLOT(3), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_SAME, .source = 1},
    {"ordering", FORM_ENUM, SLOT(4), .which = OF_tn_ordering, .size = sizeof(tn_ordering)},
    {0},
};
ENTRY(tn_atomic_store, 341, tn_atomic_store(AT(void *, 1), AT(tn_place, 2), AT(tn_value, 3), AT(tn_ordering, 4)))

static const Member tn_atomic_update_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"op", FORM_ENUM, SLOT(2), .which = OF_tn_atomic_op, .size = sizeof(tn_atomic_op)},
    {"place", FORM_HANDLE, SLOT(3), .which = OF_tn_place, .size = sizeof(tn_place)},
    {"operand", FORM_HANDLE, SLOT(4), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_SAME, .source = 2},
    {"ordering", FORM_ENUM, SLOT(5), .which = OF_tn_ordering, .size = sizeof(tn_ordering)},
    {0},
};
ENTRY(tn_atomic_update, 342, AT(tn_value, 0) = tn_atomic_update(AT(void *, 1), AT(tn_atomic_op, 2), AT(tn_place, 3), AT(tn_value, 4), AT(tn_ordering, 5)))

static const Member tn_atomic_compare_exchange_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"place", FORM_HANDLE, SLOT(2), .which = OF_tn_place, .size = sizeof(tn_place)},
    {"expected", FORM_HANDLE, SLOT(3), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_SAME, .source = 1},
    {"desired", FORM_HANDLE, SLOT(4), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_SAME, .source = 1},
    {"on_success", FORM_ENUM, SLOT(5), .which = OF_tn_ordering, .size = sizeof(tn_ordering)},
    {"on_failure", FORM_ENUM, SLOT(6), .which = OF_tn_ordering, .size = sizeof(tn_ordering)},
    {"exchanged", FORM_OUT, SLOT(7), .item = FORM_HANDLE, .which = OF_tn_value, .size = sizeof(tn_value)},
    {0},
};
ENTRY(tn_atomic_compare_exchange, 343, AT(tn_value, 0) = tn_atomic_compare_exchange(AT(void *, 1), AT(tn_place, 2), AT(tn_value, 3), AT(tn_value, 4), AT(tn_ordering, 5), AT(tn_ordering, 6), AT(void *, 7)))

static const Member tn_atomic_fence_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"ordering", FORM_ENUM, SLOT(2), .which = OF_tn_ordering, .size = sizeof(tn_ordering)},
    {0},
};
ENTRY(tn_atomic_fence, 344, tn_atomic_fence(AT(void *, 1), AT(tn_ordering, 2)))

static const Member tn_assume_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"condition", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value)},
    {0},
};
ENTRY(tn_assume, 345, tn_assume(AT(void *, 1), AT(tn_value, 2)))

static const Member tn_assume_range_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"value", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_SAME, .source = 1},
    {"first", FORM_HANDLE, SLOT(3), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_SAME, .source = 1},
    {"last", FORM_HANDLE, SLOT(4), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_SAME, .source = 1},
    {0},
};
ENTRY(tn_assume_range, 346, tn_assume_range(AT(void *, 1), AT(tn_value, 2), AT(tn_value, 3), AT(tn_value, 4)))

static const Member tn_begin_lifetime_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"local", FORM_HANDLE, SLOT(2), .which = OF_tn_place, .size = sizeof(tn_place)},
    {0},
};
ENTRY(tn_begin_lifetime, 347, tn_begin_lifetime(AT(void *, 1), AT(tn_place, 2)))

static const Member tn_end_lifetime_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"local", FORM_HANDLE, SLOT(2), .which = OF_tn_place, .size = sizeof(tn_place)},
    {0},
};
ENTRY(tn_end_lifetime, 348, tn_end_lifetime(AT(void *, 1), AT(tn_place, 2)))

static const Member tn_alias_class_new_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"parent", FORM_HANDLE, SLOT(2), .which = OF_tn_alias_class, .size = sizeof(tn_alias_class), .flags = HAS_DEFAULT | MAY_BE_NONE},
    {0},
};
ENTRY(tn_alias_class_new, 349, AT(tn_alias_class, 0) = tn_alias_class_new(AT(void *, 1), AT(tn_alias_class, 2)))

static const Member tn_load_in_class_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"place", FORM_HANDLE, SLOT(2), .which = OF_tn_place, .size = sizeof(tn_place)},
    {"alias_class", FORM_HANDLE, SLOT(3), .which = OF_tn_alias_class, .size = sizeof(tn_alias_class)},
    {0},
};
ENTRY(tn_load_in_class, 350, AT(tn_value, 0) = tn_load_in_class(AT(void *, 1), AT(tn_place, 2), AT(tn_alias_class, 3)))

static const Member tn_store_in_class_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"place", FORM_HANDLE, SLOT(2), .which = OF_tn_place, .size = sizeof(tn_place)},
    {"value", FORM_HANDLE, SLOT(3), .which = OF_tn_value, .size = sizeof(tn_value), .hint = HINT_SAME, .source = 1},
    {"alias_class", FORM_HANDLE, SLOT(4), .which = OF_tn_alias_class, .size = sizeof(tn_alias_class)},
    {0},
};
ENTRY(tn_store_in_class, 351, tn_store_in_class(AT(void *, 1), AT(tn_place, 2), AT(tn_value, 3), AT(tn_alias_class, 4)))

static const Member tn_descriptor_type_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {0},
};
ENTRY(tn_descriptor_type, 352, AT(tn_type, 0) = tn_descriptor_type(AT(void *, 1)))

static const Member tn_descriptor_global_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"type", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {0},
};
ENTRY(tn_descriptor_global, 353, AT(tn_global, 0) = tn_descriptor_global(AT(void *, 1), AT(tn_type, 2)))

static const Member tn_print_line_members[] = {
    {"b", FORM_OBJECT, SLOT(1), .which = OF_tn_builder},
    {"value", FORM_HANDLE, SLOT(2), .which = OF_tn_value, .size = sizeof(tn_value)},
    {0},
};
ENTRY(tn_print_line, 354, tn_print_line(AT(void *, 1), AT(tn_value, 2)))

static const Member tn_add_table_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {0},
};
ENTRY(tn_add_table, 355, AT(tn_global, 0) = tn_add_table(AT(void *, 1)))

static const Member tn_set_table_name_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"symbol", FORM_HANDLE, SLOT(2), .which = OF_tn_symbol, .size = sizeof(tn_symbol)},
    {"name", FORM_TEXT, SLOT(3), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {0},
};
ENTRY(tn_set_table_name, 356, tn_set_table_name(AT(void *, 1), AT(tn_symbol, 2), AT(void *, 3)))

static const Member tn_set_default_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"record", FORM_HANDLE, SLOT(2), .which = OF_tn_type, .size = sizeof(tn_type)},
    {"index", FORM_UNSIGNED, SLOT(3), .size = sizeof(uint32_t)},
    {"value", FORM_HANDLE, SLOT(4), .which = OF_tn_const, .size = sizeof(tn_const)},
    {0},
};
ENTRY(tn_set_default, 357, tn_set_default(AT(void *, 1), AT(tn_type, 2), AT(uint32_t, 3), AT(tn_const, 4)))

static const Member tn_add_rename_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"owner", FORM_TEXT, SLOT(2), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"from_", FORM_TEXT, SLOT(3), .size = sizeof(char *)},
    {"to", FORM_TEXT, SLOT(4), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {0},
};
ENTRY(tn_add_rename, 358, tn_add_rename(AT(void *, 1), AT(void *, 2), AT(void *, 3), AT(void *, 4)))

static const Member tn_add_entry_point_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"name", FORM_TEXT, SLOT(2), .size = sizeof(char *)},
    {"functions", FORM_LIST, SLOT(3), .item = FORM_HANDLE, .which = OF_tn_func, .size = sizeof(tn_func), .partner = SLOT(4), .count_size = sizeof(size_t), .flags = HAS_DEFAULT | MAY_BE_NONE},
    {0},
};
ENTRY(tn_add_entry_point, 359, AT(tn_func, 0) = tn_add_entry_point(AT(void *, 1), AT(void *, 2), AT(void *, 3), AT(size_t, 4)))

static const Member tn_c_header_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {0},
};
ENTRY(tn_c_header, 360, AT(const char *, 0) = tn_c_header(AT(void *, 1)))

static const Member tn_reloadable_open_members[] = {
    {"path", FORM_PATH, SLOT(1), .size = sizeof(char *)},
    {"problem", FORM_PROBLEM, SLOT(2), .which = OF_tn_problem, .size = sizeof(tn_problem)},
    {0},
};
ENTRY(tn_reloadable_open, 361, AT(tn_reloadable *, 0) = tn_reloadable_open(AT(void *, 1), AT(void *, 2)))

static const Member tn_reloadable_close_members[] = {
    {"library", FORM_OBJECT, SLOT(1), .which = OF_tn_reloadable},
    {0},
};
ENTRY(tn_reloadable_close, 362, tn_reloadable_close(AT(void *, 1)))

static const Member tn_reloadable_table_members[] = {
    {"library", FORM_OBJECT, SLOT(1), .which = OF_tn_reloadable},
    {0},
};
ENTRY(tn_reloadable_table, 363, AT(const tn_table *, 0) = tn_reloadable_table(AT(void *, 1)))

static const Member tn_reloadable_lookup_members[] = {
    {"library", FORM_OBJECT, SLOT(1), .which = OF_tn_reloadable},
    {"name", FORM_TEXT, SLOT(2), .size = sizeof(char *)},
    {"signature", FORM_ADDRESS, SLOT(3), .size = sizeof(void *)},
    {"problem", FORM_PROBLEM, SLOT(4), .which = OF_tn_problem, .size = sizeof(tn_problem)},
    {0},
};
ENTRY(tn_reloadable_lookup, 364, AT(tn_function_pointer, 0) = tn_reloadable_lookup(AT(void *, 1), AT(void *, 2), AT(void *, 3), AT(void *, 4)))

static const Member tn_lookup_variable_members[] = {
    {"table", FORM_ADDRESS, SLOT(1), .size = sizeof(void *)},
    {"name", FORM_TEXT, SLOT(2), .size = sizeof(char *)},
    {"type", FORM_ADDRESS, SLOT(3), .size = sizeof(void *)},
    {"problem", FORM_PROBLEM, SLOT(4), .which = OF_tn_problem, .size = sizeof(tn_problem)},
    {0},
};
ENTRY(tn_lookup_variable, 365, AT(void *, 0) = tn_lookup_variable(AT(void *, 1), AT(void *, 2), AT(void *, 3), AT(void *, 4)))

static const Member tn_reload_members[] = {
    {"library", FORM_OBJECT, SLOT(1), .which = OF_tn_reloadable},
    {"problem", FORM_PROBLEM, SLOT(2), .which = OF_tn_problem, .size = sizeof(tn_problem)},
    {0},
};
ENTRY(tn_reload, 366, AT(tn_reload_outcome, 0) = tn_reload(AT(void *, 1), AT(void *, 2)))

static const Member tn_jit_add_reloadable_members[] = {
    {"jit", FORM_OBJECT, SLOT(1), .which = OF_tn_jit},
    {"m", FORM_OBJECT, SLOT(2), .which = OF_tn_module},
    {"problem", FORM_PROBLEM, SLOT(3), .which = OF_tn_problem, .size = sizeof(tn_problem)},
    {0},
};
ENTRY(tn_jit_add_reloadable, 367, AT(tn_reloadable *, 0) = tn_jit_add_reloadable(AT(void *, 1), AT(void *, 2), AT(void *, 3)))

static const Member tn_jit_reload_members[] = {
    {"library", FORM_OBJECT, SLOT(1), .which = OF_tn_reloadable},
    {"m", FORM_OBJECT, SLOT(2), .which = OF_tn_module},
    {"problem", FORM_PROBLEM, SLOT(3), .which = OF_tn_problem, .size = sizeof(tn_problem)},
    {0},
};
ENTRY(tn_jit_reload, 368, AT(bool, 0) = tn_jit_reload(AT(void *, 1), AT(void *, 2), AT(void *, 3)))

static const Member tn_object_new_members[] = {
    {"library", FORM_OBJECT, SLOT(1), .which = OF_tn_reloadable},
    {"type", FORM_ADDRESS, SLOT(2), .size = sizeof(void *)},
    {"count", FORM_UNSIGNED, SLOT(3), .size = sizeof(size_t)},
    {"problem", FORM_PROBLEM, SLOT(4), .which = OF_tn_problem, .size = sizeof(tn_problem)},
    {0},
};
ENTRY(tn_object_new, 369, AT(tn_object *, 0) = tn_object_new(AT(void *, 1), AT(void *, 2), AT(size_t, 3), AT(void *, 4)))

static const Member tn_object_register_members[] = {
    {"library", FORM_OBJECT, SLOT(1), .which = OF_tn_reloadable},
    {"type", FORM_ADDRESS, SLOT(2), .size = sizeof(void *)},
    {"address", FORM_ADDRESS, SLOT(3), .size = sizeof(void *)},
    {"count", FORM_UNSIGNED, SLOT(4), .size = sizeof(size_t)},
    {"problem", FORM_PROBLEM, SLOT(5), .which = OF_tn_problem, .size = sizeof(tn_problem)},
    {0},
};
ENTRY(tn_object_register, 370, AT(tn_object *, 0) = tn_object_register(AT(void *, 1), AT(void *, 2), AT(void *, 3), AT(size_t, 4), AT(void *, 5)))

static const Member tn_object_release_members[] = {
    {"object", FORM_ADDRESS, SLOT(1), .size = sizeof(void *)},
    {0},
};
ENTRY(tn_object_release, 371, tn_object_release(AT(void *, 1)))

static const Member tn_object_address_members[] = {
    {"object", FORM_ADDRESS, SLOT(1), .size = sizeof(void *)},
    {0},
};
ENTRY(tn_object_address, 372, AT(void *, 0) = tn_object_address(AT(void *, 1)))

static const Member tn_object_type_members[] = {
    {"object", FORM_ADDRESS, SLOT(1), .size = sizeof(void *)},
    {0},
};
ENTRY(tn_object_type, 373, AT(const tn_descriptor *, 0) = tn_object_type(AT(void *, 1)))

static const Member tn_object_at_members[] = {
    {"library", FORM_OBJECT, SLOT(1), .which = OF_tn_reloadable},
    {"address", FORM_ADDRESS, SLOT(2), .size = sizeof(void *)},
    {0},
};
ENTRY(tn_object_at, 374, AT(tn_object *, 0) = tn_object_at(AT(void *, 1), AT(void *, 2)))

static const Member tn_reloadable_rename_members[] = {
    {"library", FORM_OBJECT, SLOT(1), .which = OF_tn_reloadable},
    {"owner", FORM_TEXT, SLOT(2), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"from_", FORM_TEXT, SLOT(3), .size = sizeof(char *)},
    {"to", FORM_TEXT, SLOT(4), .size = sizeof(char *), .flags = MAY_BE_NONE},
    {"problem", FORM_PROBLEM, SLOT(5), .which = OF_tn_problem, .size = sizeof(tn_problem)},
    {0},
};
ENTRY(tn_reloadable_rename, 375, AT(bool, 0) = tn_reloadable_rename(AT(void *, 1), AT(void *, 2), AT(void *, 3), AT(void *, 4), AT(void *, 5)))

static const Member tn_reloadable_convert_members[] = {
    {"library", FORM_OBJECT, SLOT(1), .which = OF_tn_reloadable},
    {"name", FORM_TEXT, SLOT(2), .size = sizeof(char *)},
    {"converter", FORM_CALLBACK, SLOT(3), .which = BACK_reloadable_convert_converter, .partner = SLOT(4), .count_size = sizeof(size_t)},
    {"problem", FORM_PROBLEM, SLOT(5), .which = OF_tn_problem, .size = sizeof(tn_problem)},
    {0},
};
ENTRY(tn_reloadable_convert, 376, AT(bool, 0) = tn_reloadable_convert(AT(void *, 1), AT(void *, 2), AT(tn_converter, 3), AT(void *, 4), AT(void *, 5)))

static const Member tn_reloadable_changes_members[] = {
    {"library", FORM_OBJECT, SLOT(1), .which = OF_tn_reloadable},
    {0},
};
ENTRY(tn_reloadable_changes, 377, AT(const tn_changes *, 0) = tn_reloadable_changes(AT(void *, 1)))

static const Member tn_compare_tables_members[] = {
    {"from_", FORM_ADDRESS, SLOT(1), .size = sizeof(void *)},
    {"to", FORM_ADDRESS, SLOT(2), .size = sizeof(void *)},
    {"problem", FORM_PROBLEM, SLOT(3), .which = OF_tn_problem, .size = sizeof(tn_problem)},
    {0},
};
ENTRY(tn_compare_tables, 378, AT(tn_changes *, 0) = tn_compare_tables(AT(void *, 1), AT(void *, 2), AT(void *, 3)))

static const Member tn_changes_release_members[] = {
    {"changes", FORM_ADDRESS, SLOT(1), .size = sizeof(void *)},
    {0},
};
ENTRY(tn_changes_release, 379, tn_changes_release(AT(void *, 1)))

static const Member tn_clock_members[] = {
    {0},
};
ENTRY(tn_clock, 380, AT(double, 0) = tn_clock())

static const Member tn_module_add_timing_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"phase", FORM_ENUM, SLOT(2), .which = OF_tn_phase, .size = sizeof(tn_phase)},
    {"timing", FORM_RECORD, SLOT(3), .which = OF_tn_timing, .size = sizeof(tn_timing)},
    {0},
};
ENTRY(tn_module_add_timing, 381, tn_module_add_timing(AT(void *, 1), AT(tn_phase, 2), AT(tn_timing, 3)))

static const Member tn_module_timing_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"phase", FORM_ENUM, SLOT(2), .which = OF_tn_phase, .size = sizeof(tn_phase)},
    {0},
};
ENTRY(tn_module_timing, 382, AT(tn_timing, 0) = tn_module_timing(AT(void *, 1), AT(tn_phase, 2)))

static const Member tn_module_counter_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"counter", FORM_ENUM, SLOT(2), .which = OF_tn_counter, .size = sizeof(tn_counter)},
    {0},
};
ENTRY(tn_module_counter, 383, AT(uint64_t, 0) = tn_module_counter(AT(void *, 1), AT(tn_counter, 2)))

static const Member tn_visit_roots_members[] = {
    {"visit", FORM_CALLBACK, SLOT(1), .which = BACK_visit_roots_visit, .partner = SLOT(2), .count_size = sizeof(size_t)},
    {0},
};
ENTRY(tn_visit_roots, 384, AT(size_t, 0) = tn_visit_roots(AT(tn_root_visitor, 1), AT(void *, 2)))

static const Member tn_module_save_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"receiver", FORM_RECEIVER, SLOT(2), .partner = SLOT(3), .count_size = sizeof(size_t)},
    {0},
};
ENTRY(tn_module_save, 385, AT(bool, 0) = tn_module_save(AT(void *, 1), AT(tn_receiver, 2), AT(void *, 3)))

static const Member tn_module_load_members[] = {
    {"cx", FORM_OBJECT, SLOT(1), .which = OF_tn_context},
    {"bytes", FORM_BYTES, SLOT(2), .partner = SLOT(3), .count_size = sizeof(size_t)},
    {0},
};
ENTRY(tn_module_load, 386, AT(tn_module *, 0) = tn_module_load(AT(void *, 1), AT(void *, 2), AT(size_t, 3)))

static const Member tn_saved_options_members[] = {
    {"bytes", FORM_BYTES, SLOT(1), .partner = SLOT(2), .count_size = sizeof(size_t)},
    {"options", FORM_OUT, SLOT(3), .item = FORM_RECORD, .which = OF_tn_context_options, .size = sizeof(tn_context_options)},
    {0},
};
ENTRY(tn_saved_options, 387, AT(bool, 0) = tn_saved_options(AT(void *, 1), AT(size_t, 2), AT(void *, 3)))

static const Member tn_module_join_members[] = {
    {"m", FORM_OBJECT, SLOT(1), .which = OF_tn_module},
    {"other", FORM_OBJECT, SLOT(2), .which = OF_tn_module},
    {0},
};
ENTRY(tn_module_join, 388, AT(bool, 0) = tn_module_join(AT(void *, 1), AT(void *, 2)))

const Function functions[] = {
    {{"tn_routes_of", tn_routes_of_members, {"", FORM_POINTER, 0, .which = OF_tn_call_routes, .size = sizeof(tn_call_routes)}, 0}, run_tn_routes_of, enter_tn_routes_of,
     "routes_of", "cx, signature, tail=()", "The answer lives as long as the context; it is NULL after an error. `tail` may give the promoted\ntypes of a variadic call's further arguments, which then follow the signature's own.\nA signature with TN_SIGNATURE_TAIL is an error, since its routes may change in any release.\n\nIt is tn_routes_of, of tenon/abi.h."},
    {{"tn_begin", tn_begin_members, {"", FORM_OBJECT, 0, .which = OF_tn_builder}, 0}, run_tn_begin, enter_tn_begin,
     "", "m, function", "Starts the body, positioned in its entry block. The builder can be called for as long as the\nmodule lives. Once its function and 256 later ones have been dropped, it may serve another.\n\nIt is tn_begin, of tenon/builder.h."},
    {{"tn_end", tn_end_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, 0}, run_tn_end, enter_tn_end,
     "", "b", "Checks the body as a whole and seals it. Blocks that nothing reaches are left out.\n\nIt is tn_end, of tenon/builder.h."},
    {{"tn_builder_failed", tn_builder_failed_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, ONLY_LOOKS}, run_tn_builder_failed, enter_tn_builder_failed,
     "", "b", "Building a function's body: its start and end, locations, and the simplest values.\n\nIt is tn_builder_failed, of tenon/builder.h."},
    {{"tn_builder_module", tn_builder_module_members, {"", FORM_OBJECT, 0, .which = OF_tn_module}, ONLY_LOOKS | IS_PROPERTY}, run_tn_builder_module, enter_tn_builder_module,
     "module", "b", "Building a function's body: its start and end, locations, and the simplest values.\n\nIt is tn_builder_module, of tenon/builder.h."},
    {{"tn_set_location", tn_set_location_members, {"", FORM_VOID, 0}, SETS_LOCATION}, run_tn_set_location, enter_tn_set_location,
     "set_location", "b, location", "The location of what is built from now on: for errors, panics and debuggers.\n\nIt is tn_set_location, of tenon/builder.h."},
    {{"tn_param", tn_param_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_param, enter_tn_param,
     "param", "b, index", "Building a function's body: its start and end, locations, and the simplest values.\n\nIt is tn_param, of tenon/builder.h."},
    {{"tn_value_type", tn_value_type_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_value_type, enter_tn_value_type,
     "value_type", "b, value", "Building a function's body: its start and end, locations, and the simplest values.\n\nIt is tn_value_type, of tenon/builder.h."},
    {{"tn_int_value", tn_int_value_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_int_value, enter_tn_int_value,
     "int_value", "b, type, value", "Of an integer, an enum or a packed record. A value that the type cannot hold is an error.\n\nIt is tn_int_value, of tenon/builder.h."},
    {{"tn_uint_value", tn_uint_value_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_uint_value, enter_tn_uint_value,
     "uint_value", "b, type, value", "Constants as values.\n\nIt is tn_uint_value, of tenon/builder.h."},
    {{"tn_wide_value", tn_wide_value_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_wide_value, enter_tn_wide_value,
     "wide_value", "b, type, value", "Constants as values.\n\nIt is tn_wide_value, of tenon/builder.h."},
    {{"tn_float_value", tn_float_value_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_float_value, enter_tn_float_value,
     "float_value", "b, type, value", "Constants as values.\n\nIt is tn_float_value, of tenon/builder.h."},
    {{"tn_bool_value", tn_bool_value_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_bool_value, enter_tn_bool_value,
     "bool_value", "b, value", "Constants as values.\n\nIt is tn_bool_value, of tenon/builder.h."},
    {{"tn_void_value", tn_void_value_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_void_value, enter_tn_void_value,
     "void_value", "b", "Constants as values.\n\nIt is tn_void_value, of tenon/builder.h."},
    {{"tn_string_value", tn_string_value_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_string_value, enter_tn_string_value,
     "string_value", "b, bytes", "As tn_const_string.\n\nIt is tn_string_value, of tenon/builder.h."},
    {{"tn_undefined_value", tn_undefined_value_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_undefined_value, enter_tn_undefined_value,
     "undefined_value", "b, type", "Storing it writes nothing, except what keeps an optional around it from reading as null.\n\nIt is tn_undefined_value, of tenon/builder.h."},
    {{"tn_const_value", tn_const_value_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_const_value, enter_tn_const_value,
     "const_value", "b, constant", "Constants as values.\n\nIt is tn_const_value, of tenon/builder.h."},
    {{"tn_func_value", tn_func_value_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_func_value, enter_tn_func_value,
     "func_value", "b, function", "A const pointer to the function.\n\nIt is tn_func_value, of tenon/builder.h."},
    {{"tn_make_aggregate", tn_make_aggregate_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_make_aggregate, enter_tn_make_aggregate,
     "make_aggregate", "b, type, items", "A struct from its fields in order, an array or vector from its elements, or a slice from a\nmany-item pointer and a usize.\n\nIt is tn_make_aggregate, of tenon/builder.h."},
    {{"tn_make_variant", tn_make_variant_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_make_variant, enter_tn_make_variant,
     "make_variant", "b, type, index, payload", "A union or tagged union whose active field is `index`.\n\nIt is tn_make_variant, of tenon/builder.h."},
    {{"tn_make_some", tn_make_some_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_make_some, enter_tn_make_some,
     "make_some", "b, optional, payload", "Aggregates as values.\n\nIt is tn_make_some, of tenon/builder.h."},
    {{"tn_make_null", tn_make_null_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_make_null, enter_tn_make_null,
     "make_null", "b, optional", "Aggregates as values.\n\nIt is tn_make_null, of tenon/builder.h."},
    {{"tn_member", tn_member_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_member, enter_tn_member,
     "member", "b, aggregate, name", "A field of a struct, union or slice. A tagged union's tag is not checked.\n\nIt is tn_member, of tenon/builder.h."},
    {{"tn_member_at", tn_member_at_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_member_at, enter_tn_member_at,
     "member_at", "b, aggregate, index", "Aggregates as values.\n\nIt is tn_member_at, of tenon/builder.h."},
    {{"tn_item", tn_item_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_item, enter_tn_item,
     "item", "b, aggregate, index", "An element of an array or a lane of a vector. Only a constant index is checked.\n\nIt is tn_item, of tenon/builder.h."},
    {{"tn_unwrap", tn_unwrap_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_unwrap, enter_tn_unwrap,
     "unwrap", "b, optional", "The payload of an optional that is not null.\n\nIt is tn_unwrap, of tenon/builder.h."},
    {{"tn_tag", tn_tag_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_tag, enter_tn_tag,
     "tag", "b, value", "A tagged union's tag as its enum; for an optional, a bool that is true unless it is null.\n\nIt is tn_tag, of tenon/builder.h."},
    {{"tn_scope_begin", tn_scope_begin_members, {"", FORM_VOID, 0}, 0}, run_tn_scope_begin, enter_tn_scope_begin,
     "scope_begin", "b", "The locals made before tn_scope_end live only until then, and a debugger shows them only there.\nScopes nest in the order of the calls. Control may leave one by any path, and enter it at any\nblock; a local whose making is jumped over exists all the same.\n\nIt is tn_scope_begin, of tenon/builder.h."},
    {{"tn_scope_begin_inlined", tn_scope_begin_inlined_members, {"", FORM_VOID, 0}, 0}, run_tn_scope_begin_inlined, enter_tn_scope_begin_inlined,
     "scope_begin_inlined", "b, name, source", "The same for the body of a function that the front end expands in place, which stands at\n`source`. A debugger shows it as a frame of its own, called from the current location.\n\nIt is tn_scope_begin_inlined, of tenon/builder.h."},
    {{"tn_scope_end", tn_scope_end_members, {"", FORM_VOID, 0}, 0}, run_tn_scope_end, enter_tn_scope_end,
     "scope_end", "b", "Scopes and names.\n\nIt is tn_scope_end, of tenon/builder.h."},
    {{"tn_name_value", tn_name_value_members, {"", FORM_VOID, 0}, 0}, run_tn_name_value, enter_tn_name_value,
     "name_value", "b, value, name", "Gives a debugger the name of a value, or of a parameter's. Each costs a stack slot.\n\nIt is tn_name_value, of tenon/builder.h."},
    {{"tn_name_param", tn_name_param_members, {"", FORM_VOID, 0}, 0}, run_tn_name_param, enter_tn_name_param,
     "name_param", "b, index, name", "Scopes and names.\n\nIt is tn_name_param, of tenon/builder.h."},
    {{"tn_call", tn_call_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_call, enter_tn_call,
     "call", "b, callee, args=()", "The further arguments of a variadic call get C's default promotions.\n\nIt is tn_call, of tenon/call.h."},
    {{"tn_call_indirect", tn_call_indirect_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_call_indirect, enter_tn_call_indirect,
     "call_indirect", "b, pointer, args=()", "Calls.\n\nIt is tn_call_indirect, of tenon/call.h."},
    {{"tn_call_into", tn_call_into_members, {"", FORM_VOID, 0}, 0}, run_tn_call_into, enter_tn_call_into,
     "call_into", "b, result, pointer, args=()", "Stores the result of tn_call_indirect in `result`. One that travels by address is made right\nthere, as a C++ object must be, so the callee may have no other way to that place.\n\nIt is tn_call_into, of tenon/call.h."},
    {{"tn_tail_call", tn_tail_call_members, {"", FORM_VOID, 0}, 0}, run_tn_tail_call, enter_tn_tail_call,
     "tail_call", "b, callee, args=()", "Ends the block with a call that replaces the caller's frame, at every optimisation level, so that\na chain of any length runs in bounded stack. The caller's locals end before the callee begins.\n\nUnder Tenon's own convention the callee need only have the caller's flags and result, and the\narguments may be any values, of any number and size. Under the C convention it has the caller's\nown signature, which is not variadic. docs/control.md has the costs, and the targets' limits.\n\nIt is tn_tail_call, of tenon/call.h."},
    {{"tn_tail_call_indirect", tn_tail_call_indirect_members, {"", FORM_VOID, 0}, 0}, run_tn_tail_call_indirect, enter_tn_tail_call_indirect,
     "tail_call_indirect", "b, pointer, args=()", "Calls.\n\nIt is tn_tail_call_indirect, of tenon/call.h."},
    {{"tn_va_start", tn_va_start_members, {"", FORM_VOID, 0}, 0}, run_tn_va_start, enter_tn_va_start,
     "va_start", "b, list", "Inside a variadic function.\n\nIt is tn_va_start, of tenon/call.h."},
    {{"tn_va_arg", tn_va_arg_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_va_arg, enter_tn_va_arg,
     "va_arg", "b, list, type", "The next argument, whose type is one that promotion leaves alone.\n\nIt is tn_va_arg, of tenon/call.h."},
    {{"tn_return_address", tn_return_address_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_return_address, enter_tn_return_address,
     "return_address", "b", "The machine's stack, as a usize; 0 on a target that hides it.\n\nIt is tn_return_address, of tenon/call.h."},
    {{"tn_frame_address", tn_frame_address_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_frame_address, enter_tn_frame_address,
     "frame_address", "b", "The machine's stack, as a usize; 0 on a target that hides it.\n\nIt is tn_frame_address, of tenon/call.h."},
    {{"tn_const_int", tn_const_int_members, {"", FORM_HANDLE, 0, .which = OF_tn_const, .size = sizeof(tn_const)}, 0}, run_tn_const_int, enter_tn_const_int,
     "const_int", "m, type, value", "Of an integer, an enum or a packed record. A value that the type cannot hold is an error.\n\nIt is tn_const_int, of tenon/constant.h."},
    {{"tn_const_uint", tn_const_uint_members, {"", FORM_HANDLE, 0, .which = OF_tn_const, .size = sizeof(tn_const)}, 0}, run_tn_const_uint, enter_tn_const_uint,
     "const_uint", "m, type, value", "Typed constants.\n\nIt is tn_const_uint, of tenon/constant.h."},
    {{"tn_const_wide", tn_const_wide_members, {"", FORM_HANDLE, 0, .which = OF_tn_const, .size = sizeof(tn_const)}, 0}, run_tn_const_wide, enter_tn_const_wide,
     "const_wide", "m, type, value", "Typed constants.\n\nIt is tn_const_wide, of tenon/constant.h."},
    {{"tn_const_bool", tn_const_bool_members, {"", FORM_HANDLE, 0, .which = OF_tn_const, .size = sizeof(tn_const)}, 0}, run_tn_const_bool, enter_tn_const_bool,
     "const_bool", "m, value", "Typed constants.\n\nIt is tn_const_bool, of tenon/constant.h."},
    {{"tn_const_float", tn_const_float_members, {"", FORM_HANDLE, 0, .which = OF_tn_const, .size = sizeof(tn_const)}, 0}, run_tn_const_float, enter_tn_const_float,
     "const_float", "m, type, value", "Typed constants.\n\nIt is tn_const_float, of tenon/constant.h."},
    {{"tn_const_float_bits", tn_const_float_bits_members, {"", FORM_HANDLE, 0, .which = OF_tn_const, .size = sizeof(tn_const)}, 0}, run_tn_const_float_bits, enter_tn_const_float_bits,
     "const_float_bits", "m, type, bits", "From the bits of the float's own format, so that a long double loses nothing.\n\nIt is tn_const_float_bits, of tenon/constant.h."},
    {{"tn_const_zero", tn_const_zero_members, {"", FORM_HANDLE, 0, .which = OF_tn_const, .size = sizeof(tn_const)}, 0}, run_tn_const_zero, enter_tn_const_zero,
     "const_zero", "m, type", "Every byte zero.\n\nIt is tn_const_zero, of tenon/constant.h."},
    {{"tn_const_undefined", tn_const_undefined_members, {"", FORM_HANDLE, 0, .which = OF_tn_const, .size = sizeof(tn_const)}, 0}, run_tn_const_undefined, enter_tn_const_undefined,
     "const_undefined", "m, type", "Any value; an optional that wraps it is still not null.\n\nIt is tn_const_undefined, of tenon/constant.h."},
    {{"tn_const_aggregate", tn_const_aggregate_members, {"", FORM_HANDLE, 0, .which = OF_tn_const, .size = sizeof(tn_const)}, 0}, run_tn_const_aggregate, enter_tn_const_aggregate,
     "const_aggregate", "m, type, items", "A struct from its fields in order, an array or vector from its elements, or a slice from a\nmany-item pointer and a usize. Unnamed bit-fields take a value too, which is ignored.\n\nIt is tn_const_aggregate, of tenon/constant.h."},
    {{"tn_const_tuple", tn_const_tuple_members, {"", FORM_HANDLE, 0, .which = OF_tn_const, .size = sizeof(tn_const)}, 0}, run_tn_const_tuple, enter_tn_const_tuple,
     "const_tuple", "m, items", "A tuple in C's layout.\n\nIt is tn_const_tuple, of tenon/constant.h."},
    {{"tn_const_repeat", tn_const_repeat_members, {"", FORM_HANDLE, 0, .which = OF_tn_const, .size = sizeof(tn_const)}, 0}, run_tn_const_repeat, enter_tn_const_repeat,
     "const_repeat", "m, type, element", "An array or vector with every element the same.\n\nIt is tn_const_repeat, of tenon/constant.h."},
    {{"tn_const_scalars", tn_const_scalars_members, {"", FORM_HANDLE, 0, .which = OF_tn_const, .size = sizeof(tn_const)}, 0}, run_tn_const_scalars, enter_tn_const_scalars,
     "", "m, type, elements, count", "An array or vector of integers, bools or floats, from a host array of scalars of that size.\n\nIt is tn_const_scalars, of tenon/constant.h."},
    {{"tn_const_variant", tn_const_variant_members, {"", FORM_HANDLE, 0, .which = OF_tn_const, .size = sizeof(tn_const)}, 0}, run_tn_const_variant, enter_tn_const_variant,
     "const_variant", "m, type, index, payload", "A union or tagged union whose active field is `index`.\n\nIt is tn_const_variant, of tenon/constant.h."},
    {{"tn_const_null", tn_const_null_members, {"", FORM_HANDLE, 0, .which = OF_tn_const, .size = sizeof(tn_const)}, 0}, run_tn_const_null, enter_tn_const_null,
     "const_null", "m, optional", "Typed constants.\n\nIt is tn_const_null, of tenon/constant.h."},
    {{"tn_const_some", tn_const_some_members, {"", FORM_HANDLE, 0, .which = OF_tn_const, .size = sizeof(tn_const)}, 0}, run_tn_const_some, enter_tn_const_some,
     "const_some", "m, optional, payload", "Typed constants.\n\nIt is tn_const_some, of tenon/constant.h."},
    {{"tn_const_address", tn_const_address_members, {"", FORM_HANDLE, 0, .which = OF_tn_const, .size = sizeof(tn_const)}, 0}, run_tn_const_address, enter_tn_const_address,
     "const_address", "m, symbol", "The address of a function or a global, as a pointer to its type; a function's is const.\n\nIt is tn_const_address, of tenon/constant.h."},
    {{"tn_const_global", tn_const_global_members, {"", FORM_HANDLE, 0, .which = OF_tn_const, .size = sizeof(tn_const)}, 0}, run_tn_const_global, enter_tn_const_global,
     "const_global", "m, name, value, flags=0", "Defines a global that holds `value`, and returns a pointer to it. The name may be NULL.\n\nIt is tn_const_global, of tenon/constant.h."},
    {{"tn_const_string", tn_const_string_members, {"", FORM_HANDLE, 0, .which = OF_tn_const, .size = sizeof(tn_const)}, 0}, run_tn_const_string, enter_tn_const_string,
     "const_string", "m, bytes", "A `[*]const u8` to a copy of the bytes with a zero after them.\n\nIt is tn_const_string, of tenon/constant.h."},
    {{"tn_const_pointer", tn_const_pointer_members, {"", FORM_HANDLE, 0, .which = OF_tn_const, .size = sizeof(tn_const)}, 0}, run_tn_const_pointer, enter_tn_const_pointer,
     "const_pointer", "m, type, address", "A pointer with a fixed address, such as that of a host's function in a JIT.\n\nIt is tn_const_pointer, of tenon/constant.h."},
    {{"tn_const_pointer_cast", tn_const_pointer_cast_members, {"", FORM_HANDLE, 0, .which = OF_tn_const, .size = sizeof(tn_const)}, 0}, run_tn_const_pointer_cast, enter_tn_const_pointer_cast,
     "const_pointer_cast", "m, type, pointer, offset=0", "`pointer` moved by `offset` bytes, as another pointer type.\n\nIt is tn_const_pointer_cast, of tenon/constant.h."},
    {{"tn_const_bytes", tn_const_bytes_members, {"", FORM_HANDLE, 0, .which = OF_tn_const, .size = sizeof(tn_const)}, 0}, run_tn_const_bytes, enter_tn_const_bytes,
     "const_bytes", "m, type, bytes, relocations=()", "A value of any type from the bytes that it has on the target, padding included; they must be a\nvalid one. `size` is at most the type's, and the rest is zeros. The relocations come by rising\noffset, do not overlap, and need no alignment.\n\nIt is tn_const_bytes, of tenon/constant.h."},
    {{"tn_const_bit_cast", tn_const_bit_cast_members, {"", FORM_HANDLE, 0, .which = OF_tn_const, .size = sizeof(tn_const)}, 0}, run_tn_const_bit_cast, enter_tn_const_bit_cast,
     "const_bit_cast", "m, type, value", "The same bytes as another type of their size, such as an address as a usize.\n\nIt is tn_const_bit_cast, of tenon/constant.h."},
    {{"tn_const_type", tn_const_type_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_const_type, enter_tn_const_type,
     "const_type", "m, constant", "Bytes.\n\nIt is tn_const_type, of tenon/constant.h."},
    {{"tn_context_new", tn_context_new_members, {"", FORM_OBJECT, 0, .which = OF_tn_context}, CONSTRUCTS}, run_tn_context_new, enter_tn_context_new,
     "", "*, target=None, cpu=None, features=None", "Returns NULL only when memory runs out. With an unknown target the context has an error that\nlists the known ones. Every call takes a null context, module or builder as a failure.\n\n`target`: a triple in any usual spelling; the default is the host\n\n`cpu`: such as \"znver3\" or \"native\"; the default is the target's baseline\n\n`features`: such as \"+avx2,-fma\"\n\nIt is tn_context_new, of tenon/context.h."},
    {{"tn_context_release", tn_context_release_members, {"", FORM_VOID, 0}, CLOSES}, run_tn_context_release, enter_tn_context_release,
     "", "cx", "A context holds a target, the types made for it, and the first error.\n\nIt is tn_context_release, of tenon/context.h."},
    {{"tn_version", tn_version_members, {"", FORM_TEXT, 0, .size = sizeof(char *)}, 0}, run_tn_version, enter_tn_version,
     "", "", "The library's version, such as \"0.1.0\".\n\nIt is tn_version, of tenon/context.h."},
    {{"tn_context_target", tn_context_target_members, {"", FORM_POINTER, 0, .which = OF_tn_target, .size = sizeof(tn_target)}, IS_PROPERTY}, run_tn_context_target, enter_tn_context_target,
     "target", "cx", "Targets.\n\nIt is tn_context_target, of tenon/context.h."},
    {{"tn_target_at", tn_target_at_members, {"", FORM_POINTER, 0, .which = OF_tn_target, .size = sizeof(tn_target), .flags = MAY_BE_NONE}, 0}, run_tn_target_at, enter_tn_target_at,
     "", "index", "The known targets in turn; NULL past the last.\n\nIt is tn_target_at, of tenon/context.h."},
    {{"tn_source_file", tn_source_file_members, {"", FORM_UNSIGNED, 0, .size = sizeof(tn_file)}, 0}, run_tn_source_file, enter_tn_source_file,
     "source_file", "cx, path", "Names a file for use in locations. The same path gives the same number.\n\nIt is tn_source_file, of tenon/context.h."},
    {{"tn_source_path", tn_source_path_members, {"", FORM_TEXT, 0, .size = sizeof(char *), .flags = MAY_BE_NONE}, 0}, run_tn_source_path, enter_tn_source_path,
     "source_path", "cx, file", "Source files.\n\nIt is tn_source_path, of tenon/context.h."},
    {{"tn_context_error", tn_context_error_members, {"", FORM_POINTER, 0, .which = OF_tn_error, .size = sizeof(tn_error), .flags = MAY_BE_NONE}, 0}, run_tn_context_error, enter_tn_context_error,
     "", "cx", "The first error since the last tn_clear_error, or NULL. Nothing is compiled while there is one.\nA null context has the error of a failed allocation.\n\nIt is tn_context_error, of tenon/context.h."},
    {{"tn_clear_error", tn_clear_error_members, {"", FORM_VOID, 0}, 0}, run_tn_clear_error, enter_tn_clear_error,
     "", "cx", "Forgets the error, though its texts can be read until 255 more have come. A function that failed\nstays failed until it is dropped (tn_drop).\n\nIt is tn_clear_error, of tenon/context.h."},
    {{"tn_block_new", tn_block_new_members, {"", FORM_HANDLE, 0, .which = OF_tn_block, .size = sizeof(tn_block)}, 0}, run_tn_block_new, enter_tn_block_new,
     "block_new", "b", "Blocks, and the terminators that end them.\n\nIt is tn_block_new, of tenon/control.h."},
    {{"tn_block_new_with", tn_block_new_with_members, {"", FORM_HANDLE, 0, .which = OF_tn_block, .size = sizeof(tn_block)}, 0}, run_tn_block_new_with, enter_tn_block_new_with,
     "", "b, params=()", "A block whose parameters are given by each tn_jump_with to it.\n\nIt is tn_block_new_with, of tenon/control.h."},
    {{"tn_block_param", tn_block_param_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_block_param, enter_tn_block_param,
     "block_param", "b, block, index", "Available once the builder has been positioned in the block.\n\nIt is tn_block_param, of tenon/control.h."},
    {{"tn_position", tn_position_members, {"", FORM_VOID, 0}, 0}, run_tn_position, enter_tn_position,
     "position", "b, block", "Goes on at the end of `block`. A block may be left unfinished and taken up again. Some calls\ncontinue in a block of their own making, so note tn_current_block before leaving one.\n\nIt is tn_position, of tenon/control.h."},
    {{"tn_current_block", tn_current_block_members, {"", FORM_HANDLE, 0, .which = OF_tn_block, .size = sizeof(tn_block)}, IS_PROPERTY}, run_tn_current_block, enter_tn_current_block,
     "current_block", "b", "Blocks, and the terminators that end them.\n\nIt is tn_current_block, of tenon/control.h."},
    {{"tn_is_terminated", tn_is_terminated_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, IS_PROPERTY}, run_tn_is_terminated, enter_tn_is_terminated,
     "is_terminated", "b", "Whether the current block has its terminator.\n\nIt is tn_is_terminated, of tenon/control.h."},
    {{"tn_jump", tn_jump_members, {"", FORM_VOID, 0}, 0}, run_tn_jump, enter_tn_jump,
     "jump", "b, target", "Blocks, and the terminators that end them.\n\nIt is tn_jump, of tenon/control.h."},
    {{"tn_jump_with", tn_jump_with_members, {"", FORM_VOID, 0}, 0}, run_tn_jump_with, enter_tn_jump_with,
     "", "b, target, args=()", "Blocks, and the terminators that end them.\n\nIt is tn_jump_with, of tenon/control.h."},
    {{"tn_branch", tn_branch_members, {"", FORM_VOID, 0}, 0}, run_tn_branch, enter_tn_branch,
     "branch", "b, condition, if_true, if_false", "Blocks, and the terminators that end them.\n\nIt is tn_branch, of tenon/control.h."},
    {{"tn_branch_hinted", tn_branch_hinted_members, {"", FORM_VOID, 0}, 0}, run_tn_branch_hinted, enter_tn_branch_hinted,
     "branch_hinted", "b, condition, if_true, if_false, hint", "The hint is about the condition being true.\n\nIt is tn_branch_hinted, of tenon/control.h."},
    {{"tn_switch", tn_switch_members, {"", FORM_VOID, 0}, 0}, run_tn_switch, enter_tn_switch,
     "switch", "b, value, cases, otherwise", "On an integer, an enum or a bool. Cases may not overlap; a zeroed `last` means `first`.\n\nIt is tn_switch, of tenon/control.h."},
    {{"tn_block_address", tn_block_address_members, {"", FORM_HANDLE, 0, .which = OF_tn_const, .size = sizeof(tn_const)}, 0}, run_tn_block_address, enter_tn_block_address,
     "block_address", "b, block", "The address of a block, as a `[*]const u8` that is not null: C's `&&label`. The block has no\nparameters and is not the entry. The constant can go into a global, and tn_const_value makes a\nvalue of it. It can be stored, cast, compared with and subtracted from the function's other such\naddresses, but points to nothing that can be read, and means nothing in another function.\n\nIt is tn_block_address, of tenon/control.h."},
    {{"tn_jump_indirect", tn_jump_indirect_members, {"", FORM_VOID, 0}, 0}, run_tn_jump_indirect, enter_tn_jump_indirect,
     "jump_indirect", "b, address, targets=()", "Jumps to the block whose address a pointer of any type holds. That is one of `targets`, or with a\ncount of zero any block whose address the function takes, before or after this call.\n\nIt is tn_jump_indirect, of tenon/control.h."},
    {{"tn_return", tn_return_members, {"", FORM_VOID, 0}, 0}, run_tn_return, enter_tn_return,
     "", "b, value", "Blocks, and the terminators that end them.\n\nIt is tn_return, of tenon/control.h."},
    {{"tn_return_void", tn_return_void_members, {"", FORM_VOID, 0}, 0}, run_tn_return_void, enter_tn_return_void,
     "return_void", "b", "Blocks, and the terminators that end them.\n\nIt is tn_return_void, of tenon/control.h."},
    {{"tn_unreachable", tn_unreachable_members, {"", FORM_VOID, 0}, 0}, run_tn_unreachable, enter_tn_unreachable,
     "unreachable", "b", "Promises that control never gets here.\n\nIt is tn_unreachable, of tenon/control.h."},
    {{"tn_trap", tn_trap_members, {"", FORM_VOID, 0}, 0}, run_tn_trap, enter_tn_trap,
     "trap", "b", "Stops the program with the machine's illegal instruction.\n\nIt is tn_trap, of tenon/control.h."},
    {{"tn_panic", tn_panic_members, {"", FORM_VOID, 0}, 0}, run_tn_panic, enter_tn_panic,
     "panic", "b, cause", "Calls the panic handler with `cause` and the current location.\n\nIt is tn_panic, of tenon/control.h."},
    {{"tn_check", tn_check_members, {"", FORM_VOID, 0}, 0}, run_tn_check, enter_tn_check,
     "check", "b, condition, cause", "Panics unless `condition` holds. It is no terminator, and cheaper to compile than a branch.\n\nIt is tn_check, of tenon/control.h."},
    {{"tn_panic_with", tn_panic_with_members, {"", FORM_VOID, 0}, 0}, run_tn_panic_with, enter_tn_panic_with,
     "panic_with", "b, cause, detail, values=()", "The same two, with up to four values for the message, which is \"cause: detail\", or the detail\nalone when `cause` is NULL. Each {} in the detail shows the next value: a number, an enum's\nnumber, a bool, a pointer, or a slice of bytes as text. A front end's own handler gets only the\ncause.\n\n    tn_check_with(b, fits, \"index out of bounds\", \"index {}, length {}\", TN_VALUES(i, n));\n\nIt is tn_panic_with, of tenon/control.h."},
    {{"tn_check_with", tn_check_with_members, {"", FORM_VOID, 0}, 0}, run_tn_check_with, enter_tn_check_with,
     "check_with", "b, condition, cause, detail, values=()", "Blocks, and the terminators that end them.\n\nIt is tn_check_with, of tenon/control.h."},
    {{"tn_void", tn_void_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, IS_PROPERTY}, run_tn_void, enter_tn_void,
     "void", "cx", "Scalars.\n\nIt is tn_void, of tenon/type.h."},
    {{"tn_bool", tn_bool_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, IS_PROPERTY}, run_tn_bool, enter_tn_bool,
     "bool", "cx", "Scalars.\n\nIt is tn_bool, of tenon/type.h."},
    {{"tn_int", tn_int_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_int, enter_tn_int,
     "int", "cx, bits", "Up to 128 bits. An integer of no bits has no size, and its one value is 0.\n\nIt is tn_int, of tenon/type.h."},
    {{"tn_uint", tn_uint_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_uint, enter_tn_uint,
     "uint", "cx, bits", "Scalars.\n\nIt is tn_uint, of tenon/type.h."},
    {{"tn_float", tn_float_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_float, enter_tn_float,
     "float", "cx, bits", "32 or 64 bits; 16, 80 or 128 where the target's C has such a float, as `_Float16`, `long double`\nor `__float128`. Each operation rounds to its own type.\n\nIt is tn_float, of tenon/type.h."},
    {{"tn_complex", tn_complex_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_complex, enter_tn_complex,
     "complex", "cx, part", "C's `_Complex` of a float: a struct with C layout and the fields \"re\" and \"im\", which is passed\nand returned as C passes a complex number. Equal parts give one type.\n\nIt is tn_complex, of tenon/type.h."},
    {{"tn_isize", tn_isize_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, IS_PROPERTY}, run_tn_isize, enter_tn_isize,
     "isize", "cx", "The integers as wide as a pointer.\n\nIt is tn_isize, of tenon/type.h."},
    {{"tn_usize", tn_usize_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, IS_PROPERTY}, run_tn_usize, enter_tn_usize,
     "usize", "cx", "Scalars.\n\nIt is tn_usize, of tenon/type.h."},
    {{"tn_c", tn_c_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_c, enter_tn_c,
     "c", "cx, which", "The type that a C type is on the target: TN_C_INT gives i32.\n\nIt is tn_c, of tenon/type.h."},
    {{"tn_opaque", tn_opaque_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_opaque, enter_tn_opaque,
     "opaque", "cx, name", "A type of unknown size, usable only behind a pointer. Each call makes a new one.\n\nIt is tn_opaque, of tenon/type.h."},
    {{"tn_pointer", tn_pointer_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_pointer, enter_tn_pointer,
     "", "cx, pointee, flags=0", "A pointer is never null unless it allows zero: C's nullable pointer is an optional of one.\n\nIt is tn_pointer, of tenon/type.h."},
    {{"tn_pointer_with", tn_pointer_with_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_pointer_with, enter_tn_pointer_with,
     "pointer_with", "cx, pointee, *, flags=0, alignment=0, bits=None, lazy_pointee=None, lazy_alignment=None, location=None", "Pointers and slices.\n\n`flags`: tn_pointer_flag\n\n`alignment`: the default is the pointee's own\n\n`bits`: for a pointer to a packed field or a bit-field\n\n`lazy_pointee`: stands in for the `pointee` argument\n\n`location`: shown when a callback is part of a cycle\n\nIt is tn_pointer_with, of tenon/type.h."},
    {{"tn_slice", tn_slice_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_slice, enter_tn_slice,
     "", "cx, element, flags=0", "A many-item pointer and a length, which are its fields \"ptr\" and \"len\".\n\nIt is tn_slice, of tenon/type.h."},
    {{"tn_slice_with", tn_slice_with_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_slice_with, enter_tn_slice_with,
     "slice_with", "cx, element, *, flags=0, alignment=0, bits=None, lazy_pointee=None, lazy_alignment=None, location=None", "Pointers and slices.\n\n`flags`: tn_pointer_flag\n\n`alignment`: the default is the pointee's own\n\n`bits`: for a pointer to a packed field or a bit-field\n\n`lazy_pointee`: stands in for the `pointee` argument\n\n`location`: shown when a callback is part of a cycle\n\nIt is tn_slice_with, of tenon/type.h."},
    {{"tn_array", tn_array_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_array, enter_tn_array,
     "array", "cx, element, length", "Arrays, vectors and optionals.\n\nIt is tn_array, of tenon/type.h."},
    {{"tn_array_lazy", tn_array_lazy_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_array_lazy, enter_tn_array_lazy,
     "array_lazy", "cx, element, length, location=None", "The array's alignment does not need its length.\n\nIt is tn_array_lazy, of tenon/type.h."},
    {{"tn_vector", tn_vector_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_vector, enter_tn_vector,
     "vector", "cx, element, lanes", "Up to 2048 lanes of a bool, integer, float or pointer type, laid out as C's vectors are. A lane\ntakes as many bytes as its type does alone.\n\nIt is tn_vector, of tenon/type.h."},
    {{"tn_optional", tn_optional_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_optional, enter_tn_optional,
     "optional", "cx, payload", "A payload or null. Null takes one of the payload's unused values where it has any.\n\nIt is tn_optional, of tenon/type.h."},
    {{"tn_signature", tn_signature_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_signature, enter_tn_signature,
     "signature", "cx, result, params=(), flags=0", "A function type. It asks nothing of its parts until a function of it is built or called.\n\nIt is tn_signature, of tenon/type.h."},
    {{"tn_kind_of", tn_kind_of_members, {"", FORM_ENUM, 0, .which = OF_tn_kind, .size = sizeof(tn_kind)}, 0}, run_tn_kind_of, enter_tn_kind_of,
     "kind_of", "cx, type", "Questions.\n\nIt is tn_kind_of, of tenon/type.h."},
    {{"tn_same_type", tn_same_type_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, 0}, run_tn_same_type, enter_tn_same_type,
     "same_type", "cx, a, b", "Questions.\n\nIt is tn_same_type, of tenon/type.h."},
    {{"tn_type_name", tn_type_name_members, {"", FORM_TEXT, 0, .size = sizeof(char *)}, 0}, run_tn_type_name, enter_tn_type_name,
     "type_name", "cx, type", "Such as \"?*const [4]u8\". The text lives as long as the context.\n\nIt is tn_type_name, of tenon/type.h."},
    {{"tn_size_of", tn_size_of_members, {"", FORM_UNSIGNED, 0, .size = sizeof(uint64_t)}, 0}, run_tn_size_of, enter_tn_size_of,
     "size_of", "cx, type", "Questions.\n\nIt is tn_size_of, of tenon/type.h."},
    {{"tn_align_of", tn_align_of_members, {"", FORM_UNSIGNED, 0, .size = sizeof(uint32_t)}, 0}, run_tn_align_of, enter_tn_align_of,
     "align_of", "cx, type", "Questions.\n\nIt is tn_align_of, of tenon/type.h."},
    {{"tn_bit_size_of", tn_bit_size_of_members, {"", FORM_UNSIGNED, 0, .size = sizeof(uint64_t)}, 0}, run_tn_bit_size_of, enter_tn_bit_size_of,
     "bit_size_of", "cx, type", "The width of a scalar or a packed record; for other types, that of their size.\n\nIt is tn_bit_size_of, of tenon/type.h."},
    {{"tn_is_signed", tn_is_signed_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, 0}, run_tn_is_signed, enter_tn_is_signed,
     "is_signed", "cx, type", "Questions.\n\nIt is tn_is_signed, of tenon/type.h."},
    {{"tn_is_complex", tn_is_complex_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, 0}, run_tn_is_complex, enter_tn_is_complex,
     "is_complex", "cx, type", "Questions.\n\nIt is tn_is_complex, of tenon/type.h."},
    {{"tn_child_type", tn_child_type_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_child_type, enter_tn_child_type,
     "child_type", "cx, type", "The pointee, element or payload; the integer under an enum or a packed record; the enum that\ntags a tagged union; a function's result.\n\nIt is tn_child_type, of tenon/type.h."},
    {{"tn_length_of", tn_length_of_members, {"", FORM_UNSIGNED, 0, .size = sizeof(uint64_t)}, 0}, run_tn_length_of, enter_tn_length_of,
     "length_of", "cx, type", "Of an array or a vector.\n\nIt is tn_length_of, of tenon/type.h."},
    {{"tn_pointer_flags", tn_pointer_flags_members, {"", FORM_UNSIGNED, 0, .size = sizeof(uint32_t)}, 0}, run_tn_pointer_flags, enter_tn_pointer_flags,
     "pointer_flags", "cx, type", "Of a pointer or a slice.\n\nIt is tn_pointer_flags, of tenon/type.h."},
    {{"tn_pointer_alignment", tn_pointer_alignment_members, {"", FORM_UNSIGNED, 0, .size = sizeof(uint32_t)}, 0}, run_tn_pointer_alignment, enter_tn_pointer_alignment,
     "pointer_alignment", "cx, type", "Questions.\n\nIt is tn_pointer_alignment, of tenon/type.h."},
    {{"tn_pointer_bits", tn_pointer_bits_members, {"", FORM_RECORD, 0, .which = OF_tn_bit_range, .size = sizeof(tn_bit_range)}, 0}, run_tn_pointer_bits, enter_tn_pointer_bits,
     "pointer_bits", "cx, type", "Questions.\n\nIt is tn_pointer_bits, of tenon/type.h."},
    {{"tn_signature_flags", tn_signature_flags_members, {"", FORM_UNSIGNED, 0, .size = sizeof(uint32_t)}, 0}, run_tn_signature_flags, enter_tn_signature_flags,
     "signature_flags", "cx, type", "Of a function type.\n\nIt is tn_signature_flags, of tenon/type.h."},
    {{"tn_param_count", tn_param_count_members, {"", FORM_UNSIGNED, 0, .size = sizeof(uint32_t)}, 0}, run_tn_param_count, enter_tn_param_count,
     "param_count", "cx, type", "Questions.\n\nIt is tn_param_count, of tenon/type.h."},
    {{"tn_param_type", tn_param_type_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_param_type, enter_tn_param_type,
     "param_type", "cx, type, index", "Questions.\n\nIt is tn_param_type, of tenon/type.h."},
    {{"tn_module_new", tn_module_new_members, {"", FORM_OBJECT, 0, .which = OF_tn_module}, CONSTRUCTS}, run_tn_module_new, enter_tn_module_new,
     "module", "cx, name", "A module holds functions, globals and constants.\n\nIt is tn_module_new, of tenon/module.h."},
    {{"tn_module_release", tn_module_release_members, {"", FORM_VOID, 0}, CLOSES}, run_tn_module_release, enter_tn_module_release,
     "", "m", "A module holds functions, globals and constants.\n\nIt is tn_module_release, of tenon/module.h."},
    {{"tn_module_context", tn_module_context_members, {"", FORM_OBJECT, 0, .which = OF_tn_context}, IS_PROPERTY}, run_tn_module_context, enter_tn_module_context,
     "context", "m", "A module holds functions, globals and constants.\n\nIt is tn_module_context, of tenon/module.h."},
    {{"tn_module_check", tn_module_check_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, 0}, run_tn_module_check, enter_tn_module_check,
     "check", "m", "Checks what only the whole module shows: no function is unfinished or failed, and no internal\nsymbol is undefined. Compiling does this first.\n\nIt is tn_module_check, of tenon/module.h."},
    {{"tn_declare", tn_declare_members, {"", FORM_HANDLE, 0, .which = OF_tn_func, .size = sizeof(tn_func)}, 0}, run_tn_declare, enter_tn_declare,
     "declare", "m, name, signature", "A name that the module already has is an error.\n\nIt is tn_declare, of tenon/module.h."},
    {{"tn_find_or_declare", tn_find_or_declare_members, {"", FORM_HANDLE, 0, .which = OF_tn_func, .size = sizeof(tn_func)}, 0}, run_tn_find_or_declare, enter_tn_find_or_declare,
     "find_or_declare", "m, name, signature", "The function of that name, if the module has one; then another signature is an error.\n\nIt is tn_find_or_declare, of tenon/module.h."},
    {{"tn_drop", tn_drop_members, {"", FORM_VOID, 0}, 0}, run_tn_drop, enter_tn_drop,
     "", "m, function", "Makes a function a bare declaration again, whether it is finished, unfinished or failed. If\nnothing refers to it, it is left out of the output, and its name can be declared afresh.\n\nIt is tn_drop, of tenon/module.h."},
    {{"tn_add_attributes", tn_add_attributes_members, {"", FORM_VOID, 0}, 0}, run_tn_add_attributes, enter_tn_add_attributes,
     "add_attributes", "m, function, attributes", "Functions.\n\nIt is tn_add_attributes, of tenon/module.h."},
    {{"tn_add_param_attributes", tn_add_param_attributes_members, {"", FORM_VOID, 0}, 0}, run_tn_add_param_attributes, enter_tn_add_param_attributes,
     "add_param_attributes", "m, function, index, attributes", "Functions.\n\nIt is tn_add_param_attributes, of tenon/module.h."},
    {{"tn_panic_signature", tn_panic_signature_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_panic_signature, enter_tn_panic_signature,
     "panic_signature", "cx", "Functions.\n\nIt is tn_panic_signature, of tenon/module.h."},
    {{"tn_set_panic_handler", tn_set_panic_handler_members, {"", FORM_VOID, 0}, 0}, run_tn_set_panic_handler, enter_tn_set_panic_handler,
     "set_panic_handler", "m, handler", "Chooses the handler for the functions built from now on.\n\nIt is tn_set_panic_handler, of tenon/module.h."},
    {{"tn_declare_global", tn_declare_global_members, {"", FORM_HANDLE, 0, .which = OF_tn_global, .size = sizeof(tn_global)}, 0}, run_tn_declare_global, enter_tn_declare_global,
     "declare_global", "m, name, type, flags=0", "Globals.\n\nIt is tn_declare_global, of tenon/module.h."},
    {{"tn_define_global", tn_define_global_members, {"", FORM_VOID, 0}, 0}, run_tn_define_global, enter_tn_define_global,
     "define_global", "m, global_, value", "Globals.\n\nIt is tn_define_global, of tenon/module.h."},
    {{"tn_set_linkage", tn_set_linkage_members, {"", FORM_VOID, 0}, 0}, run_tn_set_linkage, enter_tn_set_linkage,
     "set_linkage", "m, symbol, linkage", "Either.\n\nIt is tn_set_linkage, of tenon/module.h."},
    {{"tn_set_visibility", tn_set_visibility_members, {"", FORM_VOID, 0}, 0}, run_tn_set_visibility, enter_tn_set_visibility,
     "set_visibility", "m, symbol, visibility", "Either.\n\nIt is tn_set_visibility, of tenon/module.h."},
    {{"tn_set_section", tn_set_section_members, {"", FORM_VOID, 0}, 0}, run_tn_set_section, enter_tn_set_section,
     "set_section", "m, symbol, section", "Either.\n\nIt is tn_set_section, of tenon/module.h."},
    {{"tn_set_alignment", tn_set_alignment_members, {"", FORM_VOID, 0}, 0}, run_tn_set_alignment, enter_tn_set_alignment,
     "set_alignment", "m, symbol, alignment", "Raises the alignment; it never lowers one.\n\nIt is tn_set_alignment, of tenon/module.h."},
    {{"tn_set_source", tn_set_source_members, {"", FORM_VOID, 0}, 0}, run_tn_set_source, enter_tn_set_source,
     "set_source", "m, symbol, name, location", "What a debugger shows: the name in the source, which need not be unique, and where it stands. A\nsymbol without a name of its own takes one from this in the output.\n\nIt is tn_set_source, of tenon/module.h."},
    {{"tn_export", tn_export_members, {"", FORM_HANDLE, 0, .which = OF_tn_symbol, .size = sizeof(tn_symbol)}, 0}, run_tn_export, enter_tn_export,
     "export", "m, symbol, name", "Exports `symbol`, which this module must define, under a further name. The result has a linkage\nand visibility of its own. If the name was declared as an import, that import now means\n`symbol`.\n\nIt is tn_export, of tenon/module.h."},
    {{"tn_find_func", tn_find_func_members, {"", FORM_HANDLE, 0, .which = OF_tn_func, .size = sizeof(tn_func), .flags = MAY_BE_NONE}, 0}, run_tn_find_func, enter_tn_find_func,
     "find_func", "m, name", "These return a zeroed handle when the name is not of that kind, which is no error.\n\nIt is tn_find_func, of tenon/module.h."},
    {{"tn_find_global", tn_find_global_members, {"", FORM_HANDLE, 0, .which = OF_tn_global, .size = sizeof(tn_global), .flags = MAY_BE_NONE}, 0}, run_tn_find_global, enter_tn_find_global,
     "find_global", "m, name", "These return a zeroed handle when the name is not of that kind, which is no error.\n\nIt is tn_find_global, of tenon/module.h."},
    {{"tn_is_defined", tn_is_defined_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, 0}, run_tn_is_defined, enter_tn_is_defined,
     "is_defined", "m, symbol", "Whether it has a body or a value, is being built, or is another name for a symbol.\n\nIt is tn_is_defined, of tenon/module.h."},
    {{"tn_symbol_type", tn_symbol_type_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_symbol_type, enter_tn_symbol_type,
     "symbol_type", "m, symbol", "A function's signature, or the type of a global's value.\n\nIt is tn_symbol_type, of tenon/module.h."},
    {{"tn_struct", tn_struct_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_struct, enter_tn_struct,
     "", "cx, name, layout, fields", "In one call.\n\nIt is tn_struct, of tenon/record.h."},
    {{"tn_union", tn_union_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_union, enter_tn_union,
     "", "cx, name, layout, fields", "In one call.\n\nIt is tn_union, of tenon/record.h."},
    {{"tn_tagged_union", tn_tagged_union_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_tagged_union, enter_tn_tagged_union,
     "tagged_union", "cx, name, fields", "Its tag is an enum with the fields' names, numbered from 0.\n\nIt is tn_tagged_union, of tenon/record.h."},
    {{"tn_tuple", tn_tuple_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_tuple, enter_tn_tuple,
     "tuple", "cx, layout, types", "A struct without a name, whose fields are \"0\", \"1\" and so on. Equal lists give one type.\n\nIt is tn_tuple, of tenon/record.h."},
    {{"tn_enum", tn_enum_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_enum, enter_tn_enum,
     "", "cx, name, integer, enumerators, exhaustive", "An exhaustive enum holds only its listed values, and lends the others to optionals and tags.\n\nIt is tn_enum, of tenon/record.h."},
    {{"tn_name_enum_value", tn_name_enum_value_members, {"", FORM_VOID, 0}, 0}, run_tn_name_enum_value, enter_tn_name_enum_value,
     "name_enum_value", "cx, enumeration, value, name", "What a debugger calls a value of an enum that is not exhaustive; nothing else sees the name. It\nis for names that are known only once the program has been read, such as those of error codes.\n\nIt is tn_name_enum_value, of tenon/record.h."},
    {{"tn_record", tn_record_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_record, enter_tn_record,
     "record", "cx, kind, name, *, layout=None, alignment=0, max_alignment=0, c_packed=False, location=None, lazy_fields=None, lazy_witnesses=None", "Names a struct, union or tagged union whose fields are still to come.\n\n`alignment`: raises the record's own\n\n`max_alignment`: caps each field's, as `#pragma pack(n)` does\n\n`c_packed`: as `__attribute__((packed))` on the record does\n\n`lazy_witnesses`: may call tn_set_witnesses\n\nIt is tn_record, of tenon/record.h."},
    {{"tn_add_field", tn_add_field_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, 0}, run_tn_add_field, enter_tn_add_field,
     "add_field", "cx, record, name, type, *, alignment=0, is_bit_field=False, bit_width=0, has_offset=False, offset=0, location=None, lazy_alignment=None, min_alignment=0, c_packed=False", "In steps: for recursive types, fields with options, and fields known later.\n\n`alignment`: replaces the type's own, up or down\n\n`is_bit_field`: a C bit-field of `bit_width` bits, which may be unnamed or zero-width\n\n`has_offset`: the field lies at `offset` bytes\n\n`location`: the default is the record's\n\n`min_alignment`: as `aligned(n)` on the field, which only raises\n\n`c_packed`: as `packed` on the field\n\nIt is tn_add_field, of tenon/record.h."},
    {{"tn_set_backing", tn_set_backing_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, 0}, run_tn_set_backing, enter_tn_set_backing,
     "set_backing", "cx, record, backing", "States a packed record's backing integer, or the enum that tags a tagged union. The enum names\nexactly the union's fields, in their order.\n\nIt is tn_set_backing, of tenon/record.h."},
    {{"tn_finish_record", tn_finish_record_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, 0}, run_tn_finish_record, enter_tn_finish_record,
     "finish_record", "cx, record", "In steps: for recursive types, fields with options, and fields known later.\n\nIt is tn_finish_record, of tenon/record.h."},
    {{"tn_typedef", tn_typedef_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_typedef, enter_tn_typedef,
     "typedef", "cx, name, type, *, alignment=0, location=None", "Another name for any type, finished or not. It is the same type to every call, and questions\nanswer with the plain one. A debugger shows the name on the fields, locals, globals and functions\nthat are declared with it, also within a pointer, an array or a signature.\n\nAn alignment holds for such fields, locals and globals, for arrays of the typedef, for pointers\nand slices to it, and for tn_align_of.\n\n`alignment`: as `aligned(n)` on a typedef, which raises or lowers; no size changes\n\nIt is tn_typedef, of tenon/record.h."},
    {{"tn_layout_of", tn_layout_of_members, {"", FORM_ENUM, 0, .which = OF_tn_layout, .size = sizeof(tn_layout)}, 0}, run_tn_layout_of, enter_tn_layout_of,
     "layout_of", "cx, record", "Questions.\n\nIt is tn_layout_of, of tenon/record.h."},
    {{"tn_field_count", tn_field_count_members, {"", FORM_UNSIGNED, 0, .size = sizeof(uint32_t)}, 0}, run_tn_field_count, enter_tn_field_count,
     "field_count", "cx, record", "These three also take an enum, whose fields are its enumerators.\n\nIt is tn_field_count, of tenon/record.h."},
    {{"tn_field_name", tn_field_name_members, {"", FORM_TEXT, 0, .size = sizeof(char *), .flags = MAY_BE_NONE}, 0}, run_tn_field_name, enter_tn_field_name,
     "field_name", "cx, record, index", "These three also take an enum, whose fields are its enumerators.\n\nIt is tn_field_name, of tenon/record.h."},
    {{"tn_find_field", tn_find_field_members, {"", FORM_SIGNED, 0, .size = sizeof(int32_t)}, 0}, run_tn_find_field, enter_tn_find_field,
     "find_field", "cx, record, name", "Returns -1 when there is no such field, which is no error.\n\nIt is tn_find_field, of tenon/record.h."},
    {{"tn_enumerator_value", tn_enumerator_value_members, {"", FORM_WIDE, 0, .size = sizeof(tn_wide)}, 0}, run_tn_enumerator_value, enter_tn_enumerator_value,
     "", "cx, enumeration, index", "Questions.\n\nIt is tn_enumerator_value, of tenon/record.h."},
    {{"tn_field_type", tn_field_type_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_field_type, enter_tn_field_type,
     "field_type", "cx, record, index", "Questions.\n\nIt is tn_field_type, of tenon/record.h."},
    {{"tn_field_alignment", tn_field_alignment_members, {"", FORM_UNSIGNED, 0, .size = sizeof(uint32_t)}, 0}, run_tn_field_alignment, enter_tn_field_alignment,
     "field_alignment", "cx, record, index", "Questions.\n\nIt is tn_field_alignment, of tenon/record.h."},
    {{"tn_offset_of", tn_offset_of_members, {"", FORM_UNSIGNED, 0, .size = sizeof(uint64_t)}, 0}, run_tn_offset_of, enter_tn_offset_of,
     "offset_of", "cx, record, index", "Questions.\n\nIt is tn_offset_of, of tenon/record.h."},
    {{"tn_field_bit_offset", tn_field_bit_offset_members, {"", FORM_UNSIGNED, 0, .size = sizeof(uint64_t)}, 0}, run_tn_field_bit_offset, enter_tn_field_bit_offset,
     "field_bit_offset", "cx, record, index", "Bits count from a packed record's lowest; in any other record, in the order C fills them.\n\nIt is tn_field_bit_offset, of tenon/record.h."},
    {{"tn_field_bit_size", tn_field_bit_size_members, {"", FORM_UNSIGNED, 0, .size = sizeof(uint64_t)}, 0}, run_tn_field_bit_size, enter_tn_field_bit_size,
     "field_bit_size", "cx, record, index", "Questions.\n\nIt is tn_field_bit_size, of tenon/record.h."},
    {{"tn_tag_layout_of", tn_tag_layout_of_members, {"", FORM_RECORD, 0, .which = OF_tn_tag_layout, .size = sizeof(tn_tag_layout)}, 0}, run_tn_tag_layout_of, enter_tn_tag_layout_of,
     "tag_layout_of", "cx, type", "Where a tagged union or an optional keeps its tag.\n\nIt is tn_tag_layout_of, of tenon/record.h."},
    {{"tn_host_type", tn_host_type_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_host_type, enter_tn_host_type,
     "", "cx, type", "The Tenon type that matches a descriptor of a host's type. Equal descriptions give one type.\n\nIt is tn_host_type, of tenon/derive.h."},
    {{"tn_host_const", tn_host_const_members, {"", FORM_HANDLE, 0, .which = OF_tn_const, .size = sizeof(tn_const)}, 0}, run_tn_host_const, enter_tn_host_const,
     "", "m, type, value", "The value at `value`, as a constant of that type. What its pointers reach is copied into unnamed\nglobals, each address once, so lists, shared nodes and cycles keep their shape.\n\nIt is tn_host_const, of tenon/derive.h."},
    {{"tn_host_array", tn_host_array_members, {"", FORM_HANDLE, 0, .which = OF_tn_const, .size = sizeof(tn_const)}, 0}, run_tn_host_array, enter_tn_host_array,
     "", "m, element, values, count", "An array of `count` such values.\n\nIt is tn_host_array, of tenon/derive.h."},
    {{"tn_host_bind", tn_host_bind_members, {"", FORM_VOID, 0}, 0}, run_tn_host_bind, enter_tn_host_bind,
     "", "m, address, pointer", "From now on a host pointer with this address converts to the constant `pointer`, whose type must\nfit. Pointers to functions and to void have no other conversion.\n\nIt is tn_host_bind, of tenon/derive.h."},
    {{"tn_const_as", tn_const_as_members, {"", FORM_HANDLE, 0, .which = OF_tn_const, .size = sizeof(tn_const)}, 0}, run_tn_const_as, enter_tn_const_as,
     "const_as", "m, type, constant", "Gives `constant` back if it can stand for a `type`, and is an error otherwise. A pointer is\nwrapped where the type is an optional of it.\n\nIt is tn_const_as, of tenon/derive.h."},
    {{"tn_catch_new", tn_catch_new_members, {"", FORM_HANDLE, 0, .which = OF_tn_block, .size = sizeof(tn_block)}, 0}, run_tn_catch_new, enter_tn_catch_new,
     "catch_new", "b, type", "Catches a thrown value of this type, which is its parameter. In any module or library, two types\nare the same if their names and layouts are.\n\nIt is tn_catch_new, of tenon/exception.h."},
    {{"tn_catch_all_new", tn_catch_all_new_members, {"", FORM_HANDLE, 0, .which = OF_tn_block, .size = sizeof(tn_block)}, 0}, run_tn_catch_all_new, enter_tn_catch_all_new,
     "catch_all_new", "b", "Catches the exceptions of every language. Its parameter is the exception, to be given to\ntn_rethrow or tn_release_exception, once.\n\nIt is tn_catch_all_new, of tenon/exception.h."},
    {{"tn_cleanup_new", tn_cleanup_new_members, {"", FORM_HANDLE, 0, .which = OF_tn_block, .size = sizeof(tn_block)}, 0}, run_tn_cleanup_new, enter_tn_cleanup_new,
     "cleanup_new", "b", "Runs for every exception that passes, and ends in tn_resume. Its parameters are the exception and\nits selector, an i32.\n\nIt is tn_cleanup_new, of tenon/exception.h."},
    {{"tn_set_handler", tn_set_handler_members, {"", FORM_VOID, 0}, 0}, run_tn_set_handler, enter_tn_set_handler,
     "set_handler", "b, handler", "Chooses the handler for the calls, throws and checks that are built from now on, whatever their\nblock; a zeroed block is none. Under a handler each of them continues in a block of its own\nmaking, and a tail call is an error.\n\nIt is tn_set_handler, of tenon/exception.h."},
    {{"tn_current_handler", tn_current_handler_members, {"", FORM_HANDLE, 0, .which = OF_tn_block, .size = sizeof(tn_block), .flags = MAY_BE_NONE}, IS_PROPERTY}, run_tn_current_handler, enter_tn_current_handler,
     "current_handler", "b", "Handlers.\n\nIt is tn_current_handler, of tenon/exception.h."},
    {{"tn_exception_type", tn_exception_type_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_exception_type, enter_tn_exception_type,
     "exception_type", "cx", "The type of an exception: a pointer to void, which is the unwinder's `_Unwind_Exception *`.\n\nIt is tn_exception_type, of tenon/exception.h."},
    {{"tn_throw", tn_throw_members, {"", FORM_VOID, 0}, 0}, run_tn_throw, enter_tn_throw,
     "throw", "b, value", "The value moves to whoever catches it. If no handler would, nothing is unwound, and it panics.\n\nIt is tn_throw, of tenon/exception.h."},
    {{"tn_rethrow", tn_rethrow_members, {"", FORM_VOID, 0}, 0}, run_tn_rethrow, enter_tn_rethrow,
     "rethrow", "b, exception", "Throws again an exception that was caught.\n\nIt is tn_rethrow, of tenon/exception.h."},
    {{"tn_resume", tn_resume_members, {"", FORM_VOID, 0}, 0}, run_tn_resume, enter_tn_resume,
     "resume", "b, cleanup", "Ends a cleanup: its exception goes on to the handler that the cleanup lies within.\n\nIt is tn_resume, of tenon/exception.h."},
    {{"tn_release_exception", tn_release_exception_members, {"", FORM_VOID, 0}, 0}, run_tn_release_exception, enter_tn_release_exception,
     "release_exception", "b, exception", "Ends an exception's life, and destroys its value as tn_destroy would.\n\nIt is tn_release_exception, of tenon/exception.h."},
    {{"tn_set_personality", tn_set_personality_members, {"", FORM_VOID, 0}, 0}, run_tn_set_personality, enter_tn_set_personality,
     "set_personality", "b, personality", "Names the routine that reads this function's tables, such as __gxx_personality_v0, before the\nfunction's first handler is made. Its signature does not matter.\n\nIt is tn_set_personality, of tenon/exception.h."},
    {{"tn_catch_foreign_new", tn_catch_foreign_new_members, {"", FORM_HANDLE, 0, .which = OF_tn_block, .size = sizeof(tn_block)}, 0}, run_tn_catch_foreign_new, enter_tn_catch_foreign_new,
     "catch_foreign_new", "b, type_info", "Catches what that routine matches with `type_info`, such as C++'s _ZTIi for an int. Its parameter\nis the exception, which C++ wants given to __cxa_begin_catch.\n\nIt is tn_catch_foreign_new, of tenon/exception.h."},
    {{"tn_landing_new", tn_landing_new_members, {"", FORM_HANDLE, 0, .which = OF_tn_block, .size = sizeof(tn_block)}, 0}, run_tn_landing_new, enter_tn_landing_new,
     "landing_new", "b, clauses", "A handler that lies within no other, with one clause or more, tried in order. Its parameters are\nthe exception and the selector, an i32 that tells which clause matched.\n\nIt is tn_landing_new, of tenon/exception.h."},
    {{"tn_selector_value", tn_selector_value_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_selector_value, enter_tn_selector_value,
     "selector_value", "b, type_info", "The selector that a catch clause for `type_info` gives in this function.\n\nIt is tn_selector_value, of tenon/exception.h."},
    {{"tn_resume_with", tn_resume_with_members, {"", FORM_VOID, 0}, 0}, run_tn_resume_with, enter_tn_resume_with,
     "resume_with", "b, exception, selector", "Ends the block: an exception that matched no clause goes on to the function's caller.\n\nIt is tn_resume_with, of tenon/exception.h."},
    {{"tn_set_explainer", tn_set_explainer_members, {"", FORM_VOID, 0}, 0}, run_tn_set_explainer, enter_tn_set_explainer,
     "set_explainer", "m, *, explain=None, part=None", "Call it before the rest, and before the module makes a descriptor.\n\nIt is tn_set_explainer, of tenon/explain.h."},
    {{"tn_explain_type", tn_explain_type_members, {"", FORM_VOID, 0}, 0}, run_tn_explain_type, enter_tn_explain_type,
     "explain_type", "m, type, own", "The own type that `type` has wherever nothing gives it another.\n\nIt is tn_explain_type, of tenon/explain.h."},
    {{"tn_explain_function", tn_explain_function_members, {"", FORM_VOID, 0}, 0}, run_tn_explain_function, enter_tn_explain_function,
     "explain_function", "m, function, own", "The own type of a function's signature, for tables and entry points.\n\nIt is tn_explain_function, of tenon/explain.h."},
    {{"tn_explain_global", tn_explain_global_members, {"", FORM_VOID, 0}, 0}, run_tn_explain_global, enter_tn_explain_global,
     "explain_global", "m, global_, own", "The own type of a variable or a constant, for tables.\n\nIt is tn_explain_global, of tenon/explain.h."},
    {{"tn_explained_descriptor", tn_explained_descriptor_members, {"", FORM_HANDLE, 0, .which = OF_tn_global, .size = sizeof(tn_global)}, 0}, run_tn_explained_descriptor, enter_tn_explained_descriptor,
     "explained_descriptor", "m, type, own", "As tn_descriptor_global, tn_metadata_value and tn_call_generic, with an own type for each type.\n\nIt is tn_explained_descriptor, of tenon/explain.h."},
    {{"tn_explained_metadata", tn_explained_metadata_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_explained_metadata, enter_tn_explained_metadata,
     "explained_metadata", "b, type, own", "What a front end's own types say that their Tenon types do not: which errors a code can be, that an array ends in a sentinel, that an integer holds a float.\n\nIt is tn_explained_metadata, of tenon/explain.h."},
    {{"tn_call_explained", tn_call_explained_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_call_explained, enter_tn_call_explained,
     "call_explained", "b, callee, types, own, args=()", "What a front end's own types say that their Tenon types do not: which errors a code can be, that an array ends in a sentinel, that an integer holds a float.\n\nIt is tn_call_explained, of tenon/explain.h."},
    {{"tn_update_errors", tn_update_errors_members, {"", FORM_VOID, 0}, 0}, run_tn_update_errors, enter_tn_update_errors,
     "update_errors", "m", "Asks again for the errors of each set that has a descriptor. It is for sets that are known only\nonce the program has been read.\n\nIt is tn_update_errors, of tenon/explain.h."},
    {{"tn_type_parameter", tn_type_parameter_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_type_parameter, enter_tn_type_parameter,
     "type_parameter", "cx, name", "Stands for any type that has a size.\n\nIt is tn_type_parameter, of tenon/generic.h."},
    {{"tn_count_parameter", tn_count_parameter_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_count_parameter, enter_tn_count_parameter,
     "count_parameter", "cx, name", "Stands for any count. A count has a type's handle, so that one list can hold both.\n\nIt is tn_count_parameter, of tenon/generic.h."},
    {{"tn_count", tn_count_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_count, enter_tn_count,
     "count", "cx, count", "Parameters.\n\nIt is tn_count, of tenon/generic.h."},
    {{"tn_array_counted", tn_array_counted_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_array_counted, enter_tn_array_counted,
     "array_counted", "cx, element, count", "Dependent types.\n\nIt is tn_array_counted, of tenon/generic.h."},
    {{"tn_count_of", tn_count_of_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_count_of, enter_tn_count_of,
     "count_of", "cx, array", "The length of any array, as a count.\n\nIt is tn_count_of, of tenon/generic.h."},
    {{"tn_generic_record", tn_generic_record_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_generic_record, enter_tn_generic_record,
     "generic_record", "cx, kind, name, parameters, *, layout=None, alignment=0, max_alignment=0, c_packed=False, location=None, lazy_fields=None, lazy_witnesses=None", "As tn_record, for one whose fields mention `parameters`; the result stands for `Name(T)` itself.\nThe parameters are added to a name that mentions none of them.\n\n`alignment`: raises the record's own\n\n`max_alignment`: caps each field's, as `#pragma pack(n)` does\n\n`c_packed`: as `__attribute__((packed))` on the record does\n\n`lazy_witnesses`: may call tn_set_witnesses\n\nIt is tn_generic_record, of tenon/generic.h."},
    {{"tn_generic_signature", tn_generic_signature_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_generic_signature, enter_tn_generic_signature,
     "generic_signature", "cx, parameters, signature", "The type of a function that is generic over `parameters`, which include all that `signature`\nmentions.\n\nIt is tn_generic_signature, of tenon/generic.h."},
    {{"tn_instantiate", tn_instantiate_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_instantiate, enter_tn_instantiate,
     "instantiate", "cx, generic, arguments", "A generic record or signature with an argument for each parameter; they may be dependent. Equal\narguments give one type.\n\nIt is tn_instantiate, of tenon/generic.h."},
    {{"tn_is_dynamic", tn_is_dynamic_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, 0}, run_tn_is_dynamic, enter_tn_is_dynamic,
     "is_dynamic", "cx, type", "Asking a dynamic type for its size, alignment or offsets is an error; see tn_size_value.\n\nIt is tn_is_dynamic, of tenon/generic.h."},
    {{"tn_raw_bytes", tn_raw_bytes_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_raw_bytes, enter_tn_raw_bytes,
     "raw_bytes", "cx, size, alignment", "Raw layouts: storage that cannot be copied, and lends no niche.\n\nIt is tn_raw_bytes, of tenon/generic.h."},
    {{"tn_raw_like", tn_raw_like_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_raw_like, enter_tn_raw_like,
     "raw_like", "cx, like, moves_as_like", "Raw layouts: storage that cannot be copied, and lends no niche.\n\nIt is tn_raw_like, of tenon/generic.h."},
    {{"tn_raw_like_array", tn_raw_like_array_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_raw_like_array, enter_tn_raw_like_array,
     "raw_like_array", "cx, like, count, moves_as_like", "Raw layouts: storage that cannot be copied, and lends no niche.\n\nIt is tn_raw_like_array, of tenon/generic.h."},
    {{"tn_raw_contents", tn_raw_contents_members, {"", FORM_HANDLE, 0, .which = OF_tn_place, .size = sizeof(tn_place)}, 0}, run_tn_raw_contents, enter_tn_raw_contents,
     "raw_contents", "b, raw", "The contents, as the like type or as an array of it or of bytes.\n\nIt is tn_raw_contents, of tenon/generic.h."},
    {{"tn_set_witnesses", tn_set_witnesses_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, 0}, run_tn_set_witnesses, enter_tn_set_witnesses,
     "set_witnesses", "m, record, *, copy=None, take=None, destroy=None, non_copyable=False", "Call it before the witnesses are first needed, or from the record's `lazy_witnesses`.\n\n`copy`: fn (to: *Record, from: *const Record) void\n\n`take`: fn (to: *Record, from: *Record) void\n\n`destroy`: fn (*Record) void\n\nIt is tn_set_witnesses, of tenon/generic.h."},
    {{"tn_witness_flags", tn_witness_flags_members, {"", FORM_UNSIGNED, 0, .size = sizeof(uint32_t)}, 0}, run_tn_witness_flags, enter_tn_witness_flags,
     "witness_flags", "cx, type", "The tn_witness_flag that hold whatever the type's parameters turn out to be.\n\nIt is tn_witness_flags, of tenon/generic.h."},
    {{"tn_copy", tn_copy_members, {"", FORM_VOID, 0}, 0}, run_tn_copy, enter_tn_copy,
     "copy", "b, to, from_", "These run the witnesses, where tn_load and tn_store move bytes alone. `to` holds no value before\na copy or a take; `from` holds none after a take. Copying a non-copyable type is an error, or a\npanic where that shows only at run time.\n\nIt is tn_copy, of tenon/generic.h."},
    {{"tn_take", tn_take_members, {"", FORM_VOID, 0}, 0}, run_tn_take, enter_tn_take,
     "take", "b, to, from_", "These run the witnesses, where tn_load and tn_store move bytes alone. `to` holds no value before\na copy or a take; `from` holds none after a take. Copying a non-copyable type is an error, or a\npanic where that shows only at run time.\n\nIt is tn_take, of tenon/generic.h."},
    {{"tn_destroy", tn_destroy_members, {"", FORM_VOID, 0}, 0}, run_tn_destroy, enter_tn_destroy,
     "destroy", "b, place", "These run the witnesses, where tn_load and tn_store move bytes alone. `to` holds no value before\na copy or a take; `from` holds none after a take. Copying a non-copyable type is an error, or a\npanic where that shows only at run time.\n\nIt is tn_destroy, of tenon/generic.h."},
    {{"tn_assign_copy", tn_assign_copy_members, {"", FORM_VOID, 0}, 0}, run_tn_assign_copy, enter_tn_assign_copy,
     "assign_copy", "b, to, from_", "These destroy the value in `to` first, which must not own `from`. Given one place twice, they do\nnothing.\n\nIt is tn_assign_copy, of tenon/generic.h."},
    {{"tn_assign_take", tn_assign_take_members, {"", FORM_VOID, 0}, 0}, run_tn_assign_take, enter_tn_assign_take,
     "assign_take", "b, to, from_", "These destroy the value in `to` first, which must not own `from`. Given one place twice, they do\nnothing.\n\nIt is tn_assign_take, of tenon/generic.h."},
    {{"tn_size_value", tn_size_value_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_size_value, enter_tn_size_value,
     "size_value", "b, type", "In a function.\n\nIt is tn_size_value, of tenon/generic.h."},
    {{"tn_align_value", tn_align_value_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_align_value, enter_tn_align_value,
     "align_value", "b, type", "In a function.\n\nIt is tn_align_value, of tenon/generic.h."},
    {{"tn_offset_value", tn_offset_value_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_offset_value, enter_tn_offset_value,
     "offset_value", "b, record, index", "In a function.\n\nIt is tn_offset_value, of tenon/generic.h."},
    {{"tn_count_value", tn_count_value_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_count_value, enter_tn_count_value,
     "count_value", "b, count", "In a function.\n\nIt is tn_count_value, of tenon/generic.h."},
    {{"tn_metadata_value", tn_metadata_value_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_metadata_value, enter_tn_metadata_value,
     "metadata_value", "b, type", "The address of the type's tn_metadata, as a `*const void`.\n\nIt is tn_metadata_value, of tenon/generic.h."},
    {{"tn_call_generic", tn_call_generic_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_call_generic, enter_tn_call_generic,
     "call_generic", "b, callee, types, args=()", "Calls a generic function with `types` for its parameters. tn_call does the same, and infers them\nfrom the values; a parameter that no value shows must be one of the caller's own.\n\nIt is tn_call_generic, of tenon/generic.h."},
    {{"tn_library_open", tn_library_open_members, {"", FORM_OBJECT, 0, .which = OF_tn_library}, DROPS_GIL | CONSTRUCTS}, run_tn_library_open, enter_tn_library_open,
     "", "path", "Loads the shared library that is at `path` now, which runs its initialisers. The file may then\nbe changed. Opening an unchanged one that is open gives the same code. NULL on failure.\n\nIt is tn_library_open, of tenon/runtime.h."},
    {{"tn_library_read", tn_library_read_members, {"", FORM_OBJECT, 0, .which = OF_tn_library}, DROPS_GIL}, run_tn_library_read, enter_tn_library_read,
     "", "path", "Reads the table from an ELF, Mach-O, PE or WebAssembly file for any target, and runs none of its\ncode. The functions have no addresses. NULL on failure.\n\nIt is tn_library_read, of tenon/runtime.h."},
    {{"tn_library_close", tn_library_close_members, {"", FORM_VOID, 0}, CLOSES}, run_tn_library_close, enter_tn_library_close,
     "", "library", "Its table, descriptors, functions and generic metadata go with it.\n\nIt is tn_library_close, of tenon/runtime.h."},
    {{"tn_library_table", tn_library_table_members, {"", FORM_ADDRESS, 0, .size = sizeof(void *)}, 0}, run_tn_library_table, enter_tn_library_table,
     "", "library", "One of version 1 has empty lists where that version has none.\n\nIt is tn_library_table, of tenon/runtime.h."},
    {{"tn_lookup", tn_lookup_members, {"", FORM_ADDRESS, 0, .size = sizeof(void *)}, 0}, run_tn_lookup, enter_tn_lookup,
     "", "table, name, signature", "The function, if its signature matches; `signature` describes a function or a pointer to one.\nThe table may be a library's, or one that is linked in or that a JIT holds.\n\nIt is tn_lookup, of tenon/runtime.h."},
    {{"tn_lookup_type", tn_lookup_type_members, {"", FORM_ADDRESS, 0, .size = sizeof(void *)}, 0}, run_tn_lookup_type, enter_tn_lookup_type,
     "", "table, name", "NULL when the table lists no such type.\n\nIt is tn_lookup_type, of tenon/runtime.h."},
    {{"tn_descriptors_match", tn_descriptors_match_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, 0}, run_tn_descriptors_match, enter_tn_descriptors_match,
     "", "expected, actual", "Whether two types agree in everything but their names, behind pointers too. If not, the problem\nnames the first parameter or field that differs.\n\nIt is tn_descriptors_match, of tenon/runtime.h."},
    {{"tn_format_value", tn_format_value_members, {"", FORM_UNSIGNED, 0, .size = sizeof(size_t)}, 0}, run_tn_format_value, enter_tn_format_value,
     "", "type, value, text, capacity", "Writes the value as `Vec2{ .x = 1.5, .y = 2 }`. As snprintf does, it writes at most `capacity`\nbytes with a zero among them, and returns the length of the whole text.\n\nIt is tn_format_value, of tenon/runtime.h."},
    {{"tn_print_value", tn_print_value_members, {"", FORM_VOID, 0}, 0}, run_tn_print_value, enter_tn_print_value,
     "", "type, value", "The same text, to standard output.\n\nIt is tn_print_value, of tenon/runtime.h."},
    {{"tn_values_equal", tn_values_equal_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, 0}, run_tn_values_equal, enter_tn_values_equal,
     "", "type, a, b", "Padding and inactive variants do not count, and floats compare as numbers. Also false if memory\nruns out, which only values with many pointers need.\n\nIt is tn_values_equal, of tenon/runtime.h."},
    {{"tn_check_encodable", tn_check_encodable_members, {"", FORM_ENUM, 0, .which = OF_tn_status, .size = sizeof(tn_status)}, 0}, run_tn_check_encodable, enter_tn_check_encodable,
     "", "type", "If the type has no encoding, the problem names the part of it that has none.\n\nIt is tn_check_encodable, of tenon/runtime.h."},
    {{"tn_encode", tn_encode_members, {"", FORM_ENUM, 0, .which = OF_tn_status, .size = sizeof(tn_status)}, 0}, run_tn_encode, enter_tn_encode,
     "", "type, value", "Borsh.\n\nIt is tn_encode, of tenon/runtime.h."},
    {{"tn_decode", tn_decode_members, {"", FORM_ENUM, 0, .which = OF_tn_status, .size = sizeof(tn_status)}, 0}, run_tn_decode, enter_tn_decode,
     "", "type, bytes, value", "Reads exactly `length` bytes into `value`. After a failure there is no storage to release.\n\nIt is tn_decode, of tenon/runtime.h."},
    {{"tn_storage_release", tn_storage_release_members, {"", FORM_VOID, 0}, 0}, run_tn_storage_release, enter_tn_storage_release,
     "", "storage", "Borsh.\n\nIt is tn_storage_release, of tenon/runtime.h."},
    {{"tn_call_guarded", tn_call_guarded_members, {"", FORM_ENUM, 0, .which = OF_tn_status, .size = sizeof(tn_status)}, 0}, run_tn_call_guarded, enter_tn_call_guarded,
     "", "function", "Calls `function(data)`, and returns TN_STATUS_OK or TN_STATUS_PANIC. On WASI a panic still\ntraps.\n\nIt is tn_call_guarded, of tenon/guard.h."},
    {{"tn_guard_next", tn_guard_next_members, {"", FORM_ADDRESS, 0, .size = sizeof(void *)}, 0}, run_tn_guard_next, enter_tn_guard_next,
     "", "guard, function", "Gives a stand-in for `function`, whatever its signature. Cast it to that signature and call it\nonce, at once and on this thread. After a panic it returns too: a number or a pointer is then\nzero, and any other result means nothing. No frame of the caller's is skipped, so this is the\nform for Rust, Python and their like. On Windows the function may take up to 255 arguments.\n\nIt is tn_guard_next, of tenon/guard.h."},
    {{"tn_import_llvm", tn_import_llvm_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, DROPS_GIL}, run_tn_import_llvm, enter_tn_import_llvm,
     "import_llvm", "m, bytes, *, name=None, omit_lines=False, omit_promises=False, alias_classes=False", "Reads bitcode or text. Its external names become the module's: it can define what the front end\nhas declared, and use what that defines, if their types travel alike. The bytes may be freed\nafterwards. After a failure the module has a part of the input, and should be released.\n\nLLVM reads in a process of its own, so that no input can end this one.\n\n`name`: of the input, for messages\n\n`omit_lines`: Each leaves out what costs time, and would go unused: line tables without `debug_info`, and\nwhat only an optimiser reads at TN_O0.\n\n`alias_classes`: Makes alias classes of the type-based alias metadata. No other class is related to them, so\nthis is for an import that shares no memory with the module's other classes.\n\nIt is tn_import_llvm, of tenon/import.h."},
    {{"tn_llvm_triple", tn_llvm_triple_members, {"", FORM_TEXT, 0, .size = sizeof(char *)}, DROPS_GIL}, run_tn_llvm_triple, enter_tn_llvm_triple,
     "llvm_triple", "cx, bytes", "The triple that such an input names, which is empty if it names none; NULL after an error. The\ntext lives as long as the context, whose own target does not matter.\n\nIt is tn_llvm_triple, of tenon/import.h."},
    {{"tn_chosen_backend", tn_chosen_backend_members, {"", FORM_ENUM, 0, .which = OF_tn_backend, .size = sizeof(tn_backend)}, FORGETS_CALLBACKS}, run_tn_chosen_backend, enter_tn_chosen_backend,
     "chosen_backend", "cx, *, optimization=None, backend=None, debug_info=False, threads=0, progress=None, debug_folder=None, separate_sections=False, keep_frame_pointers=False, skipped_passes=None, shown_passes=None", "The back end that makes machine code under these options; never the default.\n\n`threads`: the default is one a core; the output does not depend on it\n\n`debug_folder`: Where debug information says that relative source paths start. The default is the current\nfolder; with \".\" the output is the same wherever it is built.\n\n`separate_sections`: Gives each function and global a section of its own, which a linker's --gc-sections drops if\nnothing uses it. tn_emit's own linking then does so.\n\n`keep_frame_pointers`: Every function keeps a frame pointer at every level, for profilers that walk the stack.\n\n`skipped_passes`: For finding a fault in Tenon's own optimiser: names of its passes between commas, or \"all\".\nIt goes without the first, and TN_FORMAT_IR gives each function after each of the second.\n\n`shown_passes`: For finding a fault in Tenon's own optimiser: names of its passes between commas, or \"all\".\nIt goes without the first, and TN_FORMAT_IR gives each function after each of the second.\n\nIt is tn_chosen_backend, of tenon/output.h."},
    {{"tn_emit", tn_emit_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, DROPS_GIL | FORGETS_CALLBACKS}, run_tn_emit, enter_tn_emit,
     "emit", "m, format, path, *, optimization=None, backend=None, debug_info=False, threads=0, progress=None, debug_folder=None, separate_sections=False, keep_frame_pointers=False, skipped_passes=None, shown_passes=None, inputs=None, libraries=None, library_folders=None, link_statically=False, driver=None, arguments=None", "On failure `path` is left as it was. It may not lead to a file that the build reads or names: one\ngiven to tn_source_file, an input, a header or a library. An executable or shared library gets\nlibc, libm and, if it uses any of it, Tenon's runtime.\n\n`threads`: the default is one a core; the output does not depend on it\n\n`debug_folder`: Where debug information says that relative source paths start. The default is the current\nfolder; with \".\" the output is the same wherever it is built.\n\n`separate_sections`: Gives each function and global a section of its own, which a linker's --gc-sections drops if\nnothing uses it. tn_emit's own linking then does so.\n\n`keep_frame_pointers`: Every function keeps a frame pointer at every level, for profilers that walk the stack.\n\n`skipped_passes`: For finding a fault in Tenon's own optimiser: names of its passes between commas, or \"all\".\nIt goes without the first, and TN_FORMAT_IR gives each function after each of the second.\n\n`shown_passes`: For finding a fault in Tenon's own optimiser: names of its passes between commas, or \"all\".\nIt goes without the first, and TN_FORMAT_IR gives each function after each of the second.\n\n`inputs`: C sources, objects, archives and shared libraries\n\n`link_statically`: For another machine's Linux this is also the default, unless a shared library is named.\n\n`driver`: The C compiler that links: one program, by name or path. The default is cc for the host and\nclang with lld for any other target.\n\n`arguments`: Further words for the driver, such as \"-Iinclude\" or \"-Wl,-rpath,$ORIGIN\". They go last.\n\nIt is tn_emit, of tenon/output.h."},
    {{"tn_emit_with_companion", tn_emit_with_companion_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, DROPS_GIL | FORGETS_CALLBACKS}, run_tn_emit_with_companion, enter_tn_emit_with_companion,
     "emit_with_companion", "m, format, path, companion_path, bytes, *, optimization=None, backend=None, debug_info=False, threads=0, progress=None, debug_folder=None, separate_sections=False, keep_frame_pointers=False, skipped_passes=None, shown_passes=None, inputs=None, libraries=None, library_folders=None, link_statically=False, driver=None, arguments=None", "As tn_emit, and writes `bytes`, such as a depfile's, to a second file under the same rules.\nNeither file is replaced until both are ready.\n\n`threads`: the default is one a core; the output does not depend on it\n\n`debug_folder`: Where debug information says that relative source paths start. The default is the current\nfolder; with \".\" the output is the same wherever it is built.\n\n`separate_sections`: Gives each function and global a section of its own, which a linker's --gc-sections drops if\nnothing uses it. tn_emit's own linking then does so.\n\n`keep_frame_pointers`: Every function keeps a frame pointer at every level, for profilers that walk the stack.\n\n`skipped_passes`: For finding a fault in Tenon's own optimiser: names of its passes between commas, or \"all\".\nIt goes without the first, and TN_FORMAT_IR gives each function after each of the second.\n\n`shown_passes`: For finding a fault in Tenon's own optimiser: names of its passes between commas, or \"all\".\nIt goes without the first, and TN_FORMAT_IR gives each function after each of the second.\n\n`inputs`: C sources, objects, archives and shared libraries\n\n`link_statically`: For another machine's Linux this is also the default, unless a shared library is named.\n\n`driver`: The C compiler that links: one program, by name or path. The default is cc for the host and\nclang with lld for any other target.\n\n`arguments`: Further words for the driver, such as \"-Iinclude\" or \"-Wl,-rpath,$ORIGIN\". They go last.\n\nIt is tn_emit_with_companion, of tenon/output.h."},
    {{"tn_emit_to_memory", tn_emit_to_memory_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, DROPS_GIL | FORGETS_CALLBACKS}, run_tn_emit_to_memory, enter_tn_emit_to_memory,
     "emit_to_memory", "m, format, *, optimization=None, backend=None, debug_info=False, threads=0, progress=None, debug_folder=None, separate_sections=False, keep_frame_pointers=False, skipped_passes=None, shown_passes=None", "As tn_emit, for the formats that need no linker.\n\n`threads`: the default is one a core; the output does not depend on it\n\n`debug_folder`: Where debug information says that relative source paths start. The default is the current\nfolder; with \".\" the output is the same wherever it is built.\n\n`separate_sections`: Gives each function and global a section of its own, which a linker's --gc-sections drops if\nnothing uses it. tn_emit's own linking then does so.\n\n`keep_frame_pointers`: Every function keeps a frame pointer at every level, for profilers that walk the stack.\n\n`skipped_passes`: For finding a fault in Tenon's own optimiser: names of its passes between commas, or \"all\".\nIt goes without the first, and TN_FORMAT_IR gives each function after each of the second.\n\n`shown_passes`: For finding a fault in Tenon's own optimiser: names of its passes between commas, or \"all\".\nIt goes without the first, and TN_FORMAT_IR gives each function after each of the second.\n\nIt is tn_emit_to_memory, of tenon/output.h."},
    {{"tn_list_headers", tn_list_headers_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, DROPS_GIL | FORGETS_CALLBACKS | GIVES_PATHS}, run_tn_list_headers, enter_tn_list_headers,
     "list_headers", "m, *, optimization=None, backend=None, debug_info=False, threads=0, progress=None, debug_folder=None, separate_sections=False, keep_frame_pointers=False, skipped_passes=None, shown_passes=None, inputs=None, libraries=None, library_folders=None, link_statically=False, driver=None, arguments=None", "For a depfile: gives `receiver` the path of each header that a C source among the inputs\nincludes, as tn_emit would find it. The system's headers are left out.\n\n`threads`: the default is one a core; the output does not depend on it\n\n`debug_folder`: Where debug information says that relative source paths start. The default is the current\nfolder; with \".\" the output is the same wherever it is built.\n\n`separate_sections`: Gives each function and global a section of its own, which a linker's --gc-sections drops if\nnothing uses it. tn_emit's own linking then does so.\n\n`keep_frame_pointers`: Every function keeps a frame pointer at every level, for profilers that walk the stack.\n\n`skipped_passes`: For finding a fault in Tenon's own optimiser: names of its passes between commas, or \"all\".\nIt goes without the first, and TN_FORMAT_IR gives each function after each of the second.\n\n`shown_passes`: For finding a fault in Tenon's own optimiser: names of its passes between commas, or \"all\".\nIt goes without the first, and TN_FORMAT_IR gives each function after each of the second.\n\n`inputs`: C sources, objects, archives and shared libraries\n\n`link_statically`: For another machine's Linux this is also the default, unless a shared library is named.\n\n`driver`: The C compiler that links: one program, by name or path. The default is cc for the host and\nclang with lld for any other target.\n\n`arguments`: Further words for the driver, such as \"-Iinclude\" or \"-Wl,-rpath,$ORIGIN\". They go last.\n\nIt is tn_list_headers, of tenon/output.h."},
    {{"tn_compile_ahead", tn_compile_ahead_members, {"", FORM_VOID, 0}, 0}, run_tn_compile_ahead, enter_tn_compile_ahead,
     "compile_ahead", "m, *, optimization=None, backend=None, debug_info=False, threads=0, progress=None, debug_folder=None, separate_sections=False, keep_frame_pointers=False, skipped_passes=None, shown_passes=None", "Lets other threads compile each function as it ends, while the front end goes on. A later tn_emit\nor tn_jit_add with the same options uses their work; the result is the same without it. LLVM\nneeds the whole module, so for it they only load the library.\n\n`threads`: the default is one a core; the output does not depend on it\n\n`debug_folder`: Where debug information says that relative source paths start. The default is the current\nfolder; with \".\" the output is the same wherever it is built.\n\n`separate_sections`: Gives each function and global a section of its own, which a linker's --gc-sections drops if\nnothing uses it. tn_emit's own linking then does so.\n\n`keep_frame_pointers`: Every function keeps a frame pointer at every level, for profilers that walk the stack.\n\n`skipped_passes`: For finding a fault in Tenon's own optimiser: names of its passes between commas, or \"all\".\nIt goes without the first, and TN_FORMAT_IR gives each function after each of the second.\n\n`shown_passes`: For finding a fault in Tenon's own optimiser: names of its passes between commas, or \"all\".\nIt goes without the first, and TN_FORMAT_IR gives each function after each of the second.\n\nIt is tn_compile_ahead, of tenon/output.h."},
    {{"tn_compile_once", tn_compile_once_members, {"", FORM_VOID, 0}, 0}, run_tn_compile_once, enter_tn_compile_once,
     "compile_once", "m, *, optimization=None, backend=None, debug_info=False, threads=0, progress=None, debug_folder=None, separate_sections=False, keep_frame_pointers=False, skipped_passes=None, shown_passes=None", "The same, with a promise that saves time and much memory: the module will only become machine\ncode, with these options. At TN_O0 and without debug information, the direct back end then frees\neach function's IR once it has its code, and on one thread it works within tn_end.\n\nWhat needs the IR is then TN_ERROR_STATE: other options or formats, saving, joining, tiers,\nreplaceable functions, a table for reloading, code that needs LLVM, and dropping a function that\nhas ended.\n\n`threads`: the default is one a core; the output does not depend on it\n\n`debug_folder`: Where debug information says that relative source paths start. The default is the current\nfolder; with \".\" the output is the same wherever it is built.\n\n`separate_sections`: Gives each function and global a section of its own, which a linker's --gc-sections drops if\nnothing uses it. tn_emit's own linking then does so.\n\n`keep_frame_pointers`: Every function keeps a frame pointer at every level, for profilers that walk the stack.\n\n`skipped_passes`: For finding a fault in Tenon's own optimiser: names of its passes between commas, or \"all\".\nIt goes without the first, and TN_FORMAT_IR gives each function after each of the second.\n\n`shown_passes`: For finding a fault in Tenon's own optimiser: names of its passes between commas, or \"all\".\nIt goes without the first, and TN_FORMAT_IR gives each function after each of the second.\n\nIt is tn_compile_once, of tenon/output.h."},
    {{"tn_jit_new", tn_jit_new_members, {"", FORM_OBJECT, 0, .which = OF_tn_jit}, 0}, run_tn_jit_new, enter_tn_jit_new,
     "", "cx, *, optimization=None, backend=None, debug_info=False, threads=0, progress=None, debug_folder=None, separate_sections=False, keep_frame_pointers=False, skipped_passes=None, shown_passes=None", "`cx` becomes the JIT's own context. Every thread that uses the JIT calls its allocator.\n\n`threads`: the default is one a core; the output does not depend on it\n\n`debug_folder`: Where debug information says that relative source paths start. The default is the current\nfolder; with \".\" the output is the same wherever it is built.\n\n`separate_sections`: Gives each function and global a section of its own, which a linker's --gc-sections drops if\nnothing uses it. tn_emit's own linking then does so.\n\n`keep_frame_pointers`: Every function keeps a frame pointer at every level, for profilers that walk the stack.\n\n`skipped_passes`: For finding a fault in Tenon's own optimiser: names of its passes between commas, or \"all\".\nIt goes without the first, and TN_FORMAT_IR gives each function after each of the second.\n\n`shown_passes`: For finding a fault in Tenon's own optimiser: names of its passes between commas, or \"all\".\nIt goes without the first, and TN_FORMAT_IR gives each function after each of the second.\n\nIt is tn_jit_new, of tenon/jit.h."},
    {{"tn_jit_new_with", tn_jit_new_with_members, {"", FORM_OBJECT, 0, .which = OF_tn_jit}, CONSTRUCTS}, run_tn_jit_new_with, enter_tn_jit_new_with,
     "jit", "cx, *, optimization=None, backend=None, debug_info=False, threads=0, progress=None, debug_folder=None, separate_sections=False, keep_frame_pointers=False, skipped_passes=None, shown_passes=None, tiered=False, hot_count=0, perf_map=False, jitdump=False, cache_folder=None, cache_limit=0, refuses_constructors=False, loose_host_types=False", "Compiling modules into the running process.\n\n`threads`: the default is one a core; the output does not depend on it\n\n`debug_folder`: Where debug information says that relative source paths start. The default is the current\nfolder; with \".\" the output is the same wherever it is built.\n\n`separate_sections`: Gives each function and global a section of its own, which a linker's --gc-sections drops if\nnothing uses it. tn_emit's own linking then does so.\n\n`keep_frame_pointers`: Every function keeps a frame pointer at every level, for profilers that walk the stack.\n\n`skipped_passes`: For finding a fault in Tenon's own optimiser: names of its passes between commas, or \"all\".\nIt goes without the first, and TN_FORMAT_IR gives each function after each of the second.\n\n`shown_passes`: For finding a fault in Tenon's own optimiser: names of its passes between commas, or \"all\".\nIt goes without the first, and TN_FORMAT_IR gives each function after each of the second.\n\n`tiered`: tn_jit_add compiles at TN_O0, and a thread of the JIT's compiles the functions that turn out\nhot again: at TN_O1, and then at the level of the compile options if that is higher.\n\n`hot_count`: the calls and turns of loops that make a function hot; by default 1000\n\n`perf_map`: For Linux's perf. TENON_PERF=map or TENON_PERF=jitdump in the environment sets one too. The\nsecond brings debug information with it, for its lines.\n\n`jitdump`: For Linux's perf. TENON_PERF=map or TENON_PERF=jitdump in the environment sets one too. The\nsecond brings debug information with it, for its lines.\n\n`cache_folder`: Where compiled code is kept, and found again by any process of this user that adds an equal\nmodule in the same way. It is made if need be, and no other user may be able to write there.\n\n`cache_limit`: in bytes; by default 256 MiB\n\n`refuses_constructors`: Code with a constructor or a destructor is an error, so none runs until the host calls it.\n\n`loose_host_types`: The types of the host's lookups and definitions say only what C's can, as with tn_lookup.\nRecords match by their structure, a pointer matches one that is optional or not and to one\nitem or many, and a pointer to void matches one to an opaque type.\n\nIt is tn_jit_new_with, of tenon/jit.h."},
    {{"tn_jit_release", tn_jit_release_members, {"", FORM_VOID, 0}, CLOSES}, run_tn_jit_release, enter_tn_jit_release,
     "", "jit", "Code that was not given to tn_code_keep goes on working until that is released too, on the tier\nthat it has reached.\n\nIt is tn_jit_release, of tenon/jit.h."},
    {{"tn_jit_define_function", tn_jit_define_function_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, 0}, run_tn_jit_define_function, enter_tn_jit_define_function,
     "", "jit, name, signature, function", "These offer a host's function or variable to the modules added later. An import of another type\nis an error. They use the JIT's own context.\n\nIt is tn_jit_define_function, of tenon/jit.h."},
    {{"tn_jit_define_global", tn_jit_define_global_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, 0}, run_tn_jit_define_global, enter_tn_jit_define_global,
     "", "jit, name, type, address", "These offer a host's function or variable to the modules added later. An import of another type\nis an error. They use the JIT's own context.\n\nIt is tn_jit_define_global, of tenon/jit.h."},
    {{"tn_jit_add", tn_jit_add_members, {"", FORM_OBJECT, 0, .which = OF_tn_code}, DROPS_GIL | FORGETS_CALLBACKS}, run_tn_jit_add, enter_tn_jit_add,
     "add", "jit, m", "Compiles and loads a module, or returns NULL and leaves the JIT as it was. Its imports are looked\nfor among the code already added, then the host's definitions, then Tenon's runtime, the\nprocess's symbols and libm. It uses the module's context, which the code keeps alive. Types of\ntwo contexts must agree in their structure.\n\nExporting a name that other code exports is an error, with two exceptions. A weak symbol yields\nto the other. A function first defined as TN_FUNC_REPLACEABLE gets the new body, for all its\ncallers and pointers, and keeps it even if the new code is released.\n\nA module that has such a function may be added again while its earlier code is held. It keeps\nits globals and the addresses of its functions. A module's constructors run here, once.\n\nIt is tn_jit_add, of tenon/jit.h."},
    {{"tn_jit_add_with", tn_jit_add_with_members, {"", FORM_OBJECT, 0, .which = OF_tn_code}, DROPS_GIL | FORGETS_CALLBACKS}, run_tn_jit_add_with, enter_tn_jit_add_with,
     "add_with", "jit, m, *, optimization=None, backend=None, debug_info=False, threads=0, progress=None, debug_folder=None, separate_sections=False, keep_frame_pointers=False, skipped_passes=None, shown_passes=None", "The same, with other options than the JIT's, and never in tiers.\n\n`threads`: the default is one a core; the output does not depend on it\n\n`debug_folder`: Where debug information says that relative source paths start. The default is the current\nfolder; with \".\" the output is the same wherever it is built.\n\n`separate_sections`: Gives each function and global a section of its own, which a linker's --gc-sections drops if\nnothing uses it. tn_emit's own linking then does so.\n\n`keep_frame_pointers`: Every function keeps a frame pointer at every level, for profilers that walk the stack.\n\n`skipped_passes`: For finding a fault in Tenon's own optimiser: names of its passes between commas, or \"all\".\nIt goes without the first, and TN_FORMAT_IR gives each function after each of the second.\n\n`shown_passes`: For finding a fault in Tenon's own optimiser: names of its passes between commas, or \"all\".\nIt goes without the first, and TN_FORMAT_IR gives each function after each of the second.\n\nIt is tn_jit_add_with, of tenon/jit.h."},
    {{"tn_jit_add_helpers", tn_jit_add_helpers_members, {"", FORM_OBJECT, 0, .which = OF_tn_code}, DROPS_GIL | FORGETS_CALLBACKS}, run_tn_jit_add_helpers, enter_tn_jit_add_helpers,
     "add_helpers", "jit, m, *, optimization=None, backend=None, debug_info=False, threads=0, progress=None, debug_folder=None, separate_sections=False, keep_frame_pointers=False, skipped_passes=None, shown_passes=None", "As tn_jit_add_with; null options are the JIT's. Modules that are added later, and optimised, may\ninline its functions and see its constants. They still share its variables, and each function\nstill has one address.\n\n`threads`: the default is one a core; the output does not depend on it\n\n`debug_folder`: Where debug information says that relative source paths start. The default is the current\nfolder; with \".\" the output is the same wherever it is built.\n\n`separate_sections`: Gives each function and global a section of its own, which a linker's --gc-sections drops if\nnothing uses it. tn_emit's own linking then does so.\n\n`keep_frame_pointers`: Every function keeps a frame pointer at every level, for profilers that walk the stack.\n\n`skipped_passes`: For finding a fault in Tenon's own optimiser: names of its passes between commas, or \"all\".\nIt goes without the first, and TN_FORMAT_IR gives each function after each of the second.\n\n`shown_passes`: For finding a fault in Tenon's own optimiser: names of its passes between commas, or \"all\".\nIt goes without the first, and TN_FORMAT_IR gives each function after each of the second.\n\nIt is tn_jit_add_helpers, of tenon/jit.h."},
    {{"tn_jit_add_object", tn_jit_add_object_members, {"", FORM_OBJECT, 0, .which = OF_tn_code}, DROPS_GIL | FORGETS_CALLBACKS}, run_tn_jit_add_object, enter_tn_jit_add_object,
     "add_object", "jit, cx, bytes", "Loads what tn_emit wrote as TN_FORMAT_OBJECT, as it would the module. It uses `cx`. An object has\nno types, so its imports and exports match any. The bytes are needed only during the call.\n\nIt is tn_jit_add_object, of tenon/jit.h."},
    {{"tn_code_was_cached", tn_code_was_cached_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, USES_NO_CONTEXT | IS_PROPERTY}, run_tn_code_was_cached, enter_tn_code_was_cached,
     "was_cached", "code", "Whether it came from the cache folder. It uses no context.\n\nIt is tn_code_was_cached, of tenon/jit.h."},
    {{"tn_code_release", tn_code_release_members, {"", FORM_VOID, 0}, CLOSES}, run_tn_code_release, enter_tn_code_release,
     "", "code", "Frees its names for other modules at once. It stays loaded while other code needs it. Then its\nexit handlers and destructors run, which otherwise they do at the process's exit. Like the next\nthree, it uses no context.\n\nIt is tn_code_release, of tenon/jit.h."},
    {{"tn_code_keep", tn_code_keep_members, {"", FORM_VOID, 0}, ABANDONS}, run_tn_code_keep, enter_tn_code_keep,
     "", "code", "Hands the code to its JIT, and tn_jit_release then releases it too.\n\nIt is tn_code_keep, of tenon/jit.h."},
    {{"tn_jit_pin", tn_jit_pin_members, {"", FORM_OBJECT, 0, .which = OF_tn_pin}, USES_NO_CONTEXT}, run_tn_jit_pin, enter_tn_jit_pin,
     "pin", "jit", "While a pin lasts, no code is unloaded that was released or replaced after it was made. So a\nthread that holds one may look up and call what other threads are releasing. Any thread may\nrelease it. NULL when memory runs out.\n\nIt is tn_jit_pin, of tenon/jit.h."},
    {{"tn_pin_release", tn_pin_release_members, {"", FORM_VOID, 0}, CLOSES}, run_tn_pin_release, enter_tn_pin_release,
     "", "pin", "Compiling modules into the running process.\n\nIt is tn_pin_release, of tenon/jit.h."},
    {{"tn_code_function", tn_code_function_members, {"", FORM_ADDRESS, 0, .size = sizeof(void *)}, 0}, run_tn_code_function, enter_tn_code_function,
     "", "code, name, signature", "An exported function or global, or NULL and an error unless it has exactly that type. Of a\nthread-local it is the calling thread's copy. They use the context of the code's module.\n\nIt is tn_code_function, of tenon/jit.h."},
    {{"tn_code_global", tn_code_global_members, {"", FORM_ADDRESS, 0, .size = sizeof(void *)}, 0}, run_tn_code_global, enter_tn_code_global,
     "", "code, name, type", "Compiling modules into the running process.\n\nIt is tn_code_global, of tenon/jit.h."},
    {{"tn_code_symbol_type", tn_code_symbol_type_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_code_symbol_type, enter_tn_code_symbol_type,
     "symbol_type", "code, name", "The type that those two want for an export, as tn_symbol_type gave it. It is an error for code\nfrom tn_jit_add_object.\n\nIt is tn_code_symbol_type, of tenon/jit.h."},
    {{"tn_code_global_flags", tn_code_global_flags_members, {"", FORM_UNSIGNED, 0, .size = sizeof(uint32_t)}, 0}, run_tn_code_global_flags, enter_tn_code_global_flags,
     "global_flags", "code, name", "The tn_global_flag of such an export, and so whether the host may write to it.\n\nIt is tn_code_global_flags, of tenon/jit.h."},
    {{"tn_jit_function", tn_jit_function_members, {"", FORM_ADDRESS, 0, .size = sizeof(void *)}, 0}, run_tn_jit_function, enter_tn_jit_function,
     "", "jit, name, signature", "The same lookups, among all the code that has not been released and the host's definitions. The\nfirst two use the JIT's own context.\n\nIt is tn_jit_function, of tenon/jit.h."},
    {{"tn_jit_global", tn_jit_global_members, {"", FORM_ADDRESS, 0, .size = sizeof(void *)}, 0}, run_tn_jit_global, enter_tn_jit_global,
     "", "jit, name, type", "Compiling modules into the running process.\n\nIt is tn_jit_global, of tenon/jit.h."},
    {{"tn_jit_function_in", tn_jit_function_in_members, {"", FORM_ADDRESS, 0, .size = sizeof(void *)}, 0}, run_tn_jit_function_in, enter_tn_jit_function_in,
     "", "jit, cx, name, signature", "Compiling modules into the running process.\n\nIt is tn_jit_function_in, of tenon/jit.h."},
    {{"tn_jit_global_in", tn_jit_global_in_members, {"", FORM_ADDRESS, 0, .size = sizeof(void *)}, 0}, run_tn_jit_global_in, enter_tn_jit_global_in,
     "", "jit, cx, name, type", "Compiling modules into the running process.\n\nIt is tn_jit_global_in, of tenon/jit.h."},
    {{"tn_code_request_tier", tn_code_request_tier_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, 0}, run_tn_code_request_tier, enter_tn_code_request_tier,
     "request_tier", "code, name, level", "Has an exported function, or with a null name every function, compiled in the background. A\nfunction only moves up, and the levels above TN_O1 count as one. Like the next, it uses the\ncontext of the code's module.\n\nIt is tn_code_request_tier, of tenon/jit.h."},
    {{"tn_code_await_tiers", tn_code_await_tiers_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, DROPS_GIL}, run_tn_code_await_tiers, enter_tn_code_await_tiers,
     "await_tiers", "code", "Waits for all that was asked for or has turned out hot. False if some of it has failed to compile\nsince the last wait; those functions go on as they were.\n\nIt is tn_code_await_tiers, of tenon/jit.h."},
    {{"tn_code_cancel_tiers", tn_code_cancel_tiers_members, {"", FORM_VOID, 0}, USES_NO_CONTEXT}, run_tn_code_cancel_tiers, enter_tn_code_cancel_tiers,
     "cancel_tiers", "code", "From now on no function moves up, unless it is asked for again. It uses no context, and does not\nwait.\n\nIt is tn_code_cancel_tiers, of tenon/jit.h."},
    {{"tn_jit_locate", tn_jit_locate_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, USES_NO_CONTEXT}, run_tn_jit_locate, enter_tn_jit_locate,
     "locate", "jit, address", "False if the address is in none of the JIT's functions, which is no error. For a return address,\nask about the byte before it. It uses no context, and is not for a signal's handler.\n\nIt is tn_jit_locate, of tenon/jit.h."},
    {{"tn_code_locate", tn_code_locate_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, 0}, run_tn_code_locate, enter_tn_code_locate,
     "locate", "code, name", "The start of the body that an exported function has now. It uses the code's context.\n\nIt is tn_code_locate, of tenon/jit.h."},
    {{"tn_set_group", tn_set_group_members, {"", FORM_VOID, 0}, 0}, run_tn_set_group, enter_tn_set_group,
     "set_group", "m, symbol, group", "Puts a definition in a group, which a linker keeps or drops whole: of the groups of one name in\nseveral modules it keeps the first. Only its own members may refer to an internal one. A\nTN_LINKAGE_DISCARDABLE symbol that is given no group is in the one of its own name. On Windows a\ngroup has the name of one of its members, and Mach-O has no groups.\n\nIt is tn_set_group, of tenon/linkage.h."},
    {{"tn_keep", tn_keep_members, {"", FORM_VOID, 0}, 0}, run_tn_keep, enter_tn_keep,
     "keep", "m, symbol", "The definition stays in the program though nothing refers to it, whatever the optimiser and a\nlinker's --gc-sections would do. Duplicates of a discardable one are still dropped.\n\nIt is tn_keep, of tenon/linkage.h."},
    {{"tn_add_constructor", tn_add_constructor_members, {"", FORM_VOID, 0}, 0}, run_tn_add_constructor, enter_tn_add_constructor,
     "add_constructor", "m, function, priority", "The function takes and returns nothing. It runs when the program starts, or its library or JIT\ncode is loaded: the lower priorities first, and within one in the order of these calls. If it is\nin a group it runs only for the group that is kept.\n\nIt is tn_add_constructor, of tenon/linkage.h."},
    {{"tn_add_destructor", tn_add_destructor_members, {"", FORM_VOID, 0}, 0}, run_tn_add_destructor, enter_tn_add_destructor,
     "add_destructor", "m, function, priority", "The same, at the exit or the unloading, and in the opposite order.\n\nIt is tn_add_destructor, of tenon/linkage.h."},
    {{"tn_set_thread_model", tn_set_thread_model_members, {"", FORM_VOID, 0}, 0}, run_tn_set_thread_model, enter_tn_set_thread_model,
     "set_thread_model", "m, global_, model", "It matters only in ELF files.\n\nIt is tn_set_thread_model, of tenon/linkage.h."},
    {{"tn_complete", tn_complete_members, {"", FORM_VOID, 0}, 0}, run_tn_complete, enter_tn_complete,
     "complete", "m, symbol, type", "Gives a symbol that is not yet defined its full type, as `int a[3]` does after `extern int a[]`.\nA global was declared as an opaque type, or as an array of no elements of the same type. A\nfunction was declared with the same result and no parameters, as `int f()` is. What was built\nbefore keeps the type that it saw.\n\nIt is tn_complete, of tenon/linkage.h."},
    {{"tn_asm", tn_asm_members, {"", FORM_VOID, 0}, 0}, run_tn_asm, enter_tn_asm,
     "asm", "b, text, operands=(), clobbers=None, flags=0", "Runs `text`, in which `$0` or `${0:k}` stands for the first operand and `$$` for a dollar sign.\n`clobbers` lists what else it changes, as in \"rcx,r11,cc,memory\", and may be NULL.\n\n    tn_asm_operand operands[] = {{\"+r\", .place = sum}, {\"ri\", .value = step}};\n    tn_asm(b, \"addl $1, $0\", operands, 2, \"cc\", 0);\n\nIt is tn_asm, of tenon/machine.h."},
    {{"tn_intrinsic", tn_intrinsic_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_intrinsic, enter_tn_intrinsic,
     "intrinsic", "b, name, result, args=()", "Calls the intrinsic that LLVM knows by `name`, such as \"llvm.x86.sse42.crc32.32.8\". The ending\nthat spells an overloaded one's types may be left out. `result` is void, a scalar, a vector, or\na struct with a field for each of several results. An immediate argument must be a constant.\n\nIt is tn_intrinsic, of tenon/machine.h."},
    {{"tn_set_features", tn_set_features_members, {"", FORM_VOID, 0}, 0}, run_tn_set_features, enter_tn_set_features,
     "set_features", "m, function, features", "Compiles one function with these features, such as \"+avx2,+fma\", after the context's own; NULL\ntakes them back. It is then inlined only where they hold. Its arguments and result, and those of\nits calls, travel as they do without them.\n\nIt is tn_set_features, of tenon/machine.h."},
    {{"tn_binary", tn_binary_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_binary, enter_tn_binary,
     "binary", "b, op, mode, x, y", "Arithmetic, comparisons and casts.\n\nIt is tn_binary, of tenon/operation.h."},
    {{"tn_binary_flagged", tn_binary_flagged_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_binary_flagged, enter_tn_binary_flagged,
     "binary_flagged", "b, op, x, y", "Gives the wrapped result, and in `fault` a bool that tells whether there was one. After a\ndivision by zero the result is `x`.\n\nIt is tn_binary_flagged, of tenon/operation.h."},
    {{"tn_binary_or_jump", tn_binary_or_jump_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_binary_or_jump, enter_tn_binary_or_jump,
     "binary_or_jump", "b, op, x, y, on_fault", "Jumps to `on_fault` if there is one, and otherwise goes on in a new block.\n\nIt is tn_binary_or_jump, of tenon/operation.h."},
    {{"tn_add", tn_add_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_add, enter_tn_add,
     "add", "b, x, y", "Short for tn_binary with TN_CHECKED.\n\nIt is tn_add, of tenon/operation.h."},
    {{"tn_sub", tn_sub_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_sub, enter_tn_sub,
     "sub", "b, x, y", "Short for tn_binary with TN_CHECKED.\n\nIt is tn_sub, of tenon/operation.h."},
    {{"tn_mul", tn_mul_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_mul, enter_tn_mul,
     "mul", "b, x, y", "Short for tn_binary with TN_CHECKED.\n\nIt is tn_mul, of tenon/operation.h."},
    {{"tn_div", tn_div_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_div, enter_tn_div,
     "div", "b, x, y", "Short for tn_binary with TN_CHECKED.\n\nIt is tn_div, of tenon/operation.h."},
    {{"tn_rem", tn_rem_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_rem, enter_tn_rem,
     "rem", "b, x, y", "Short for tn_binary with TN_CHECKED.\n\nIt is tn_rem, of tenon/operation.h."},
    {{"tn_negate", tn_negate_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_negate, enter_tn_negate,
     "negate", "b, mode, x", "Arithmetic, comparisons and casts.\n\nIt is tn_negate, of tenon/operation.h."},
    {{"tn_unary", tn_unary_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_unary, enter_tn_unary,
     "unary", "b, op, x", "The three counts of bits have the unsigned type of the operand's width.\n\nIt is tn_unary, of tenon/operation.h."},
    {{"tn_multiply_add", tn_multiply_add_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_multiply_add, enter_tn_multiply_add,
     "multiply_add", "b, x, y, z", "x * y + z, rounded once.\n\nIt is tn_multiply_add, of tenon/operation.h."},
    {{"tn_set_fast_math", tn_set_fast_math_members, {"", FORM_VOID, 0}, 0}, run_tn_set_fast_math, enter_tn_set_fast_math,
     "set_fast_math", "b, fast", "Lets the optimiser treat the float operations built from now on as exact, finite algebra.\n\nIt is tn_set_fast_math, of tenon/operation.h."},
    {{"tn_compare", tn_compare_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_compare, enter_tn_compare,
     "compare", "b, comparison, x, y", "Integers, floats and pointers have an order, in which an optional pointer's null comes first;\nbools, enums and packed records are only equal or not. A NaN is unequal to everything.\n\nIt is tn_compare, of tenon/operation.h."},
    {{"tn_select", tn_select_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_select, enter_tn_select,
     "select", "b, condition, if_true, if_false", "The condition is a bool, or for vectors a vector of them.\n\nIt is tn_select, of tenon/operation.h."},
    {{"tn_cast", tn_cast_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_cast, enter_tn_cast,
     "cast", "b, mode, type, x", "Keeps the meaning: between integers and floats, from a bool to an integer, and between an enum\nand an integer. A float loses its fraction. It is a fault when the type cannot hold the value;\nTN_WRAPPING keeps an integer's low bits and saturates a float, with 0 for a NaN.\n\nIt is tn_cast, of tenon/operation.h."},
    {{"tn_cast_flagged", tn_cast_flagged_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_cast_flagged, enter_tn_cast_flagged,
     "cast_flagged", "b, type, x", "Casts.\n\nIt is tn_cast_flagged, of tenon/operation.h."},
    {{"tn_bit_cast", tn_bit_cast_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_bit_cast, enter_tn_bit_cast,
     "bit_cast", "b, type, x", "Keeps the bits, between types of one bit size; a vector's is here that of its lanes alone. This\nis also the cast between pointers, optional pointers and usize, and between slices, whose length\nit leaves alone.\n\nIt is tn_bit_cast, of tenon/operation.h."},
    {{"tn_freeze", tn_freeze_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_freeze, enter_tn_freeze,
     "freeze", "b, x", "A bool, integer, float or pointer as it is. An undefined one becomes some value of its type, the\nsame at every use.\n\nIt is tn_freeze, of tenon/operation.h."},
    {{"tn_splat", tn_splat_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_splat, enter_tn_splat,
     "splat", "b, vector, lane", "Vectors.\n\nIt is tn_splat, of tenon/operation.h."},
    {{"tn_replace_lane", tn_replace_lane_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_replace_lane, enter_tn_replace_lane,
     "replace_lane", "b, vector, index, lane", "Vectors.\n\nIt is tn_replace_lane, of tenon/operation.h."},
    {{"tn_shuffle", tn_shuffle_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_shuffle, enter_tn_shuffle,
     "shuffle", "b, x, y, lanes", "Picks `count` lanes. Those of `y`, which has the type of `x`, are numbered after those of `x`.\n\nIt is tn_shuffle, of tenon/operation.h."},
    {{"tn_reduce", tn_reduce_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_reduce, enter_tn_reduce,
     "reduce", "b, op, vector", "Combines the lanes from first to last with add, multiply (both wrap), min, max, and, or, xor.\n\nIt is tn_reduce, of tenon/operation.h."},
    {{"tn_local", tn_local_members, {"", FORM_HANDLE, 0, .which = OF_tn_place, .size = sizeof(tn_place)}, 0}, run_tn_local, enter_tn_local,
     "local", "b, type, name=None", "A stack slot with undefined contents. The name is for a debugger, and may be NULL.\n\nIt is tn_local, of tenon/place.h."},
    {{"tn_local_aligned", tn_local_aligned_members, {"", FORM_HANDLE, 0, .which = OF_tn_place, .size = sizeof(tn_place)}, 0}, run_tn_local_aligned, enter_tn_local_aligned,
     "local_aligned", "b, type, name, alignment", "Where places come from.\n\nIt is tn_local_aligned, of tenon/place.h."},
    {{"tn_local_from", tn_local_from_members, {"", FORM_HANDLE, 0, .which = OF_tn_place, .size = sizeof(tn_place)}, 0}, run_tn_local_from, enter_tn_local_from,
     "local_from", "b, type, name, value", "A local that starts as `value`. An aggregate that the last call made, such as a function's\nresult, becomes the local without a copy. So in a loop, making it may not use the last turn's\nlocal.\n\nIt is tn_local_from, of tenon/place.h."},
    {{"tn_global_place", tn_global_place_members, {"", FORM_HANDLE, 0, .which = OF_tn_place, .size = sizeof(tn_place)}, 0}, run_tn_global_place, enter_tn_global_place,
     "global_place", "b, global_", "Where places come from.\n\nIt is tn_global_place, of tenon/place.h."},
    {{"tn_deref", tn_deref_members, {"", FORM_HANDLE, 0, .which = OF_tn_place, .size = sizeof(tn_place)}, 0}, run_tn_deref, enter_tn_deref,
     "deref", "b, pointer", "What a pointer points to; for a many-item pointer, the first item.\n\nIt is tn_deref, of tenon/place.h."},
    {{"tn_place_at", tn_place_at_members, {"", FORM_HANDLE, 0, .which = OF_tn_place, .size = sizeof(tn_place)}, 0}, run_tn_place_at, enter_tn_place_at,
     "place_at", "b, pointer, offset, type, alignment=0", "A `type` that lies `offset` bytes from where any pointer points, for a front end whose memory has\nno types. An alignment of zero is the type's own. It is const or volatile as the pointer is.\n\nIt is tn_place_at, of tenon/place.h."},
    {{"tn_value_place", tn_value_place_members, {"", FORM_HANDLE, 0, .which = OF_tn_place, .size = sizeof(tn_place)}, 0}, run_tn_value_place, enter_tn_value_place,
     "value_place", "b, value", "A const place that holds the value, until the function returns or makes the value again.\n\nIt is tn_value_place, of tenon/place.h."},
    {{"tn_result_place", tn_result_place_members, {"", FORM_HANDLE, 0, .which = OF_tn_place, .size = sizeof(tn_place)}, 0}, run_tn_result_place, enter_tn_result_place,
     "result_place", "b", "Where the function's result can be built; returning a load of it then copies nothing.\n\nIt is tn_result_place, of tenon/place.h."},
    {{"tn_stack_allocate", tn_stack_allocate_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_stack_allocate, enter_tn_stack_allocate,
     "stack_allocate", "b, element, count", "Stack memory for `count` items, as a many-item pointer. It lasts until the function returns, or\nuntil tn_stack_restore is given a mark that tn_stack_save made earlier.\n\nIt is tn_stack_allocate, of tenon/place.h."},
    {{"tn_stack_allocate_aligned", tn_stack_allocate_aligned_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_stack_allocate_aligned, enter_tn_stack_allocate_aligned,
     "stack_allocate_aligned", "b, element, count, alignment", "The alignment is a power of two. If it is above the element's own, the pointer's type says so.\n\nIt is tn_stack_allocate_aligned, of tenon/place.h."},
    {{"tn_stack_save", tn_stack_save_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_stack_save, enter_tn_stack_save,
     "stack_save", "b", "Where places come from.\n\nIt is tn_stack_save, of tenon/place.h."},
    {{"tn_stack_restore", tn_stack_restore_members, {"", FORM_VOID, 0}, 0}, run_tn_stack_restore, enter_tn_stack_restore,
     "stack_restore", "b, mark", "Where places come from.\n\nIt is tn_stack_restore, of tenon/place.h."},
    {{"tn_field", tn_field_members, {"", FORM_HANDLE, 0, .which = OF_tn_place, .size = sizeof(tn_place)}, 0}, run_tn_field, enter_tn_field,
     "field", "b, aggregate, name", "A field of a struct, union or slice. A tagged union's tag is neither checked nor set.\n\nIt is tn_field, of tenon/place.h."},
    {{"tn_field_at", tn_field_at_members, {"", FORM_HANDLE, 0, .which = OF_tn_place, .size = sizeof(tn_place)}, 0}, run_tn_field_at, enter_tn_field_at,
     "field_at", "b, aggregate, index", "Places within places.\n\nIt is tn_field_at, of tenon/place.h."},
    {{"tn_payload", tn_payload_members, {"", FORM_HANDLE, 0, .which = OF_tn_place, .size = sizeof(tn_place)}, 0}, run_tn_payload, enter_tn_payload,
     "payload", "b, optional", "The payload of an optional. Its tag is neither checked nor set.\n\nIt is tn_payload, of tenon/place.h."},
    {{"tn_element", tn_element_members, {"", FORM_HANDLE, 0, .which = OF_tn_place, .size = sizeof(tn_place)}, 0}, run_tn_element, enter_tn_element,
     "element", "b, array, index", "An element of an array or vector, by an integer of any type. Only a constant index is checked,\nand none into an array of no elements, which serves as C's flexible array member.\n\nIt is tn_element, of tenon/place.h."},
    {{"tn_index", tn_index_members, {"", FORM_HANDLE, 0, .which = OF_tn_place, .size = sizeof(tn_place)}, 0}, run_tn_index, enter_tn_index,
     "index", "b, pointer, index", "An element behind a slice, a many-item pointer, or a pointer to an array or vector.\n\nIt is tn_index, of tenon/place.h."},
    {{"tn_volatile", tn_volatile_members, {"", FORM_HANDLE, 0, .which = OF_tn_place, .size = sizeof(tn_place)}, 0}, run_tn_volatile, enter_tn_volatile,
     "volatile", "b, place", "The same place, volatile, as are the places within it and a pointer to it. A bit range is read\nand written by way of all its host's bytes.\n\nIt is tn_volatile, of tenon/place.h."},
    {{"tn_place_type", tn_place_type_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_place_type, enter_tn_place_type,
     "place_type", "b, place", "Places within places.\n\nIt is tn_place_type, of tenon/place.h."},
    {{"tn_address", tn_address_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_address, enter_tn_address,
     "address", "b, place", "A pointer whose type carries all that the place knows.\n\nIt is tn_address, of tenon/place.h."},
    {{"tn_advance", tn_advance_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_advance, enter_tn_advance,
     "advance", "b, pointer, count", "A many-item pointer, or an optional one, moved by `count` items, which is signed or not as its\ntype is. Null is the address zero, before and after.\n\nIt is tn_advance, of tenon/place.h."},
    {{"tn_pointer_difference", tn_pointer_difference_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_pointer_difference, enter_tn_pointer_difference,
     "pointer_difference", "b, x, y", "How many items `x` lies after `y`, as an isize: C's `x - y`. They are pointers to one type that\nhas a size, or optional ones, and a whole number of items apart. Null is the address zero.\n\nIt is tn_pointer_difference, of tenon/place.h."},
    {{"tn_load", tn_load_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_load, enter_tn_load,
     "load", "b, place", "A loaded aggregate is a snapshot; it is copied only if its source may change before its use.\n\nIt is tn_load, of tenon/place.h."},
    {{"tn_store", tn_store_members, {"", FORM_VOID, 0}, 0}, run_tn_store, enter_tn_store,
     "store", "b, place, value", "Reading and writing.\n\nIt is tn_store, of tenon/place.h."},
    {{"tn_load_tag", tn_load_tag_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_load_tag, enter_tn_load_tag,
     "load_tag", "b, place", "As tn_tag, without reading the payload.\n\nIt is tn_load_tag, of tenon/place.h."},
    {{"tn_set_tag", tn_set_tag_members, {"", FORM_VOID, 0}, 0}, run_tn_set_tag, enter_tn_set_tag,
     "set_tag", "b, place, index", "Makes field `index` of a tagged union the active one; for an optional, 0 is null and 1 is not.\nThe payload is undefined after this, so write it afterwards.\n\nIt is tn_set_tag, of tenon/place.h."},
    {{"tn_memory_copy", tn_memory_copy_members, {"", FORM_VOID, 0}, 0}, run_tn_memory_copy, enter_tn_memory_copy,
     "memory_copy", "b, to, from_, count", "These work on `count` items, the first of which is the given place. The two ranges of a copy are\nthe same or apart; those of a move may overlap.\n\nIt is tn_memory_copy, of tenon/place.h."},
    {{"tn_memory_move", tn_memory_move_members, {"", FORM_VOID, 0}, 0}, run_tn_memory_move, enter_tn_memory_move,
     "memory_move", "b, to, from_, count", "These work on `count` items, the first of which is the given place. The two ranges of a copy are\nthe same or apart; those of a move may overlap.\n\nIt is tn_memory_move, of tenon/place.h."},
    {{"tn_memory_fill", tn_memory_fill_members, {"", FORM_VOID, 0}, 0}, run_tn_memory_fill, enter_tn_memory_fill,
     "memory_fill", "b, to, item, count", "These work on `count` items, the first of which is the given place. The two ranges of a copy are\nthe same or apart; those of a move may overlap.\n\nIt is tn_memory_fill, of tenon/place.h."},
    {{"tn_atomic_load", tn_atomic_load_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_atomic_load, enter_tn_atomic_load,
     "atomic_load", "b, place, ordering", "Atomics.\n\nIt is tn_atomic_load, of tenon/place.h."},
    {{"tn_atomic_store", tn_atomic_store_members, {"", FORM_VOID, 0}, 0}, run_tn_atomic_store, enter_tn_atomic_store,
     "atomic_store", "b, place, value, ordering", "Atomics.\n\nIt is tn_atomic_store, of tenon/place.h."},
    {{"tn_atomic_update", tn_atomic_update_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_atomic_update, enter_tn_atomic_update,
     "atomic_update", "b, op, place, operand, ordering", "Both return what the place held before. `exchanged` may be NULL.\n\nIt is tn_atomic_update, of tenon/place.h."},
    {{"tn_atomic_compare_exchange", tn_atomic_compare_exchange_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_atomic_compare_exchange, enter_tn_atomic_compare_exchange,
     "atomic_compare_exchange", "b, place, expected, desired, on_success, on_failure", "Both return what the place held before. `exchanged` may be NULL.\n\nIt is tn_atomic_compare_exchange, of tenon/place.h."},
    {{"tn_atomic_fence", tn_atomic_fence_members, {"", FORM_VOID, 0}, 0}, run_tn_atomic_fence, enter_tn_atomic_fence,
     "atomic_fence", "b, ordering", "Atomics.\n\nIt is tn_atomic_fence, of tenon/place.h."},
    {{"tn_assume", tn_assume_members, {"", FORM_VOID, 0}, 0}, run_tn_assume, enter_tn_assume,
     "assume", "b, condition", "The bool is true whenever control gets here.\n\nIt is tn_assume, of tenon/promise.h."},
    {{"tn_assume_range", tn_assume_range_members, {"", FORM_VOID, 0}, 0}, run_tn_assume_range, enter_tn_assume_range,
     "assume_range", "b, value, first, last", "Whenever control gets here, the integer or enum is from `first` to `last`, both included. They\nare constants of its type. If `last` is the lower, the range wraps around the type's ends. This\ntells an optimiser most when it comes right after the tn_load of the value.\n\nIt is tn_assume_range, of tenon/promise.h."},
    {{"tn_begin_lifetime", tn_begin_lifetime_members, {"", FORM_VOID, 0}, 0}, run_tn_begin_lifetime, enter_tn_begin_lifetime,
     "begin_lifetime", "b, local", "For lifetimes that do not nest as scopes do. The place is that of a local which was made outside\nany scope. Once either call has named it, it is used only after a beginning and before the next\nend, and each beginning makes its contents undefined.\n\nIt is tn_begin_lifetime, of tenon/promise.h."},
    {{"tn_end_lifetime", tn_end_lifetime_members, {"", FORM_VOID, 0}, 0}, run_tn_end_lifetime, enter_tn_end_lifetime,
     "end_lifetime", "b, local", "Promises to the optimiser.\n\nIt is tn_end_lifetime, of tenon/promise.h."},
    {{"tn_alias_class_new", tn_alias_class_new_members, {"", FORM_HANDLE, 0, .which = OF_tn_alias_class, .size = sizeof(tn_alias_class)}, 0}, run_tn_alias_class_new, enter_tn_alias_class_new,
     "alias_class_new", "m, parent=None", "Each call makes a new one. `parent` may be zeroed. A tree has at most 255 levels.\n\nIt is tn_alias_class_new, of tenon/promise.h."},
    {{"tn_load_in_class", tn_load_in_class_members, {"", FORM_HANDLE, 0, .which = OF_tn_value, .size = sizeof(tn_value)}, 0}, run_tn_load_in_class, enter_tn_load_in_class,
     "load_in_class", "b, place, alias_class", "As tn_load and tn_store. The class is ignored for a bit range, which shares its bytes with\nothers, and for an aggregate that is copied whole.\n\nIt is tn_load_in_class, of tenon/promise.h."},
    {{"tn_store_in_class", tn_store_in_class_members, {"", FORM_VOID, 0}, 0}, run_tn_store_in_class, enter_tn_store_in_class,
     "store_in_class", "b, place, value, alias_class", "Alias classes.\n\nIt is tn_store_in_class, of tenon/promise.h."},
    {{"tn_descriptor_type", tn_descriptor_type_members, {"", FORM_HANDLE, 0, .which = OF_tn_type, .size = sizeof(tn_type)}, 0}, run_tn_descriptor_type, enter_tn_descriptor_type,
     "descriptor_type", "cx", "The Tenon type of a tn_descriptor.\n\nIt is tn_descriptor_type, of tenon/reflect.h."},
    {{"tn_descriptor_global", tn_descriptor_global_members, {"", FORM_HANDLE, 0, .which = OF_tn_global, .size = sizeof(tn_global)}, 0}, run_tn_descriptor_global, enter_tn_descriptor_global,
     "descriptor_global", "m, type", "The constant global that holds the descriptor of `type`; the same one each time. It resolves\nevery type that `type` reaches.\n\nIt is tn_descriptor_global, of tenon/reflect.h."},
    {{"tn_print_line", tn_print_line_members, {"", FORM_VOID, 0}, 0}, run_tn_print_line, enter_tn_print_line,
     "print_line", "b, value", "Writes a value of any type and a newline to standard output, as tn_print_value does.\n\nIt is tn_print_line, of tenon/reflect.h."},
    {{"tn_add_table", tn_add_table_members, {"", FORM_HANDLE, 0, .which = OF_tn_global, .size = sizeof(tn_global)}, 0}, run_tn_add_table, enter_tn_add_table,
     "add_table", "m", "Exports, as \"tenon_table\", a tn_table of the exported functions, of the variables that have a\nname, exported or not, and of the types that those and tn_descriptor_global reach.\n\nIt is tn_add_table, of tenon/reflect.h."},
    {{"tn_set_table_name", tn_set_table_name_members, {"", FORM_VOID, 0}, 0}, run_tn_set_table_name, enter_tn_set_table_name,
     "set_table_name", "m, symbol, name", "The name by which the module's next version knows a variable, a constant or a function. It is\notherwise the symbol's own, or else its name in the source. Equal names are numbered, in the\norder of these calls and then of their symbols. NULL leaves a variable out of the table.\n\nIt is tn_set_table_name, of tenon/reflect.h."},
    {{"tn_set_default", tn_set_default_members, {"", FORM_VOID, 0}, 0}, run_tn_set_default, enter_tn_set_default,
     "set_default", "m, record, index, value", "What a struct's field holds in data that was made before the struct had it.\n\nIt is tn_set_default, of tenon/reflect.h."},
    {{"tn_add_rename", tn_add_rename_members, {"", FORM_VOID, 0}, 0}, run_tn_add_rename, enter_tn_add_rename,
     "add_rename", "m, owner, from_, to", "Says that what an earlier version called `from` is now `to`, as tn_reloadable_rename does.\n\nIt is tn_add_rename, of tenon/reflect.h."},
    {{"tn_add_entry_point", tn_add_entry_point_members, {"", FORM_HANDLE, 0, .which = OF_tn_func, .size = sizeof(tn_func)}, 0}, run_tn_add_entry_point, enter_tn_add_entry_point,
     "add_entry_point", "m, name, functions=None", "Exports a tn_entry_point that calls the given named functions, or with a null list every export\nbut main. A parameter or result that has no Borsh encoding is an error that names it. On wasm32,\nwhere a host cannot call malloc, NAME_allocate(size) and NAME_free(pointer) are exported too.\n\nIt is tn_add_entry_point, of tenon/reflect.h."},
    {{"tn_c_header", tn_c_header_members, {"", FORM_TEXT, 0, .size = sizeof(char *)}, 0}, run_tn_c_header, enter_tn_c_header,
     "c_header", "m", "The text of a header that declares the exports to C and C++. It lives as long as the module.\n\nIt is tn_c_header, of tenon/reflect.h."},
    {{"tn_reloadable_open", tn_reloadable_open_members, {"", FORM_OBJECT, 0, .which = OF_tn_reloadable}, CONSTRUCTS}, run_tn_reloadable_open, enter_tn_reloadable_open,
     "", "path", "As tn_library_open, except that its variables are its own, however often the file is opened.\n\nIt is tn_reloadable_open, of tenon/reload.h."},
    {{"tn_reloadable_close", tn_reloadable_close_members, {"", FORM_VOID, 0}, CLOSES}, run_tn_reloadable_close, enter_tn_reloadable_close,
     "", "library", "It releases the objects that are left.\n\nIt is tn_reloadable_close, of tenon/reload.h."},
    {{"tn_reloadable_table", tn_reloadable_table_members, {"", FORM_ADDRESS, 0, .size = sizeof(void *)}, 0}, run_tn_reloadable_table, enter_tn_reloadable_table,
     "", "library", "The table, and each address and descriptor in it, last until the next reload.\n\nIt is tn_reloadable_table, of tenon/reload.h."},
    {{"tn_reloadable_lookup", tn_reloadable_lookup_members, {"", FORM_ADDRESS, 0, .size = sizeof(void *)}, 0}, run_tn_reloadable_lookup, enter_tn_reloadable_lookup,
     "", "library, name, signature", "As tn_lookup, but the result reaches the newest code until the library is closed, and a version\nthat lacks the function or does not match `signature` is refused. So `signature` must last as\nlong, unless it is the function's own. A `void *` in it matches a pointer to anything.\n\nIt is tn_reloadable_lookup, of tenon/reload.h."},
    {{"tn_lookup_variable", tn_lookup_variable_members, {"", FORM_ADDRESS, 0, .size = sizeof(void *)}, 0}, run_tn_lookup_variable, enter_tn_lookup_variable,
     "", "table, name, type", "A variable of any table, if it matches `type`; of a thread-local, the calling thread's copy.\n\nIt is tn_lookup_variable, of tenon/reload.h."},
    {{"tn_reload", tn_reload_members, {"", FORM_ENUM, 0, .which = OF_tn_reload_outcome, .size = sizeof(tn_reload_outcome)}, 0}, run_tn_reload, enter_tn_reload,
     "", "library", "Switches to the version that the file holds now, and unloads the former. No thread may be in the\nlibrary's code. A witness that panics cannot be undone: the reload is then done all the same, and\nthe problem has TN_STATUS_PANIC.\n\nIt is tn_reload, of tenon/reload.h."},
    {{"tn_jit_add_reloadable", tn_jit_add_reloadable_members, {"", FORM_OBJECT, 0, .which = OF_tn_reloadable}, DROPS_GIL | FORGETS_CALLBACKS}, run_tn_jit_add_reloadable, enter_tn_jit_add_reloadable,
     "add_reloadable", "jit, m", "The same for modules, which only libtenon has.\n\nIt is tn_jit_add_reloadable, of tenon/reload.h."},
    {{"tn_jit_reload", tn_jit_reload_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, 0}, run_tn_jit_reload, enter_tn_jit_reload,
     "", "library, m", "As tn_reload, to the version that `m` is. The JIT has not been released.\n\nIt is tn_jit_reload, of tenon/reload.h."},
    {{"tn_object_new", tn_object_new_members, {"", FORM_ADDRESS, 0, .size = sizeof(void *)}, 0}, run_tn_object_new, enter_tn_object_new,
     "", "library, type, count", "Each field starts as its default, or else as zero.\n\nIt is tn_object_new, of tenon/reload.h."},
    {{"tn_object_register", tn_object_register_members, {"", FORM_ADDRESS, 0, .size = sizeof(void *)}, 0}, run_tn_object_register, enter_tn_object_register,
     "", "library, type, address, count", "For the host's own memory, which may not overlap another object. If the layout changes, the\nvalues move to memory of the runtime's, and the host's is left for the host to free.\n\nIt is tn_object_register, of tenon/reload.h."},
    {{"tn_object_release", tn_object_release_members, {"", FORM_VOID, 0}, 0}, run_tn_object_release, enter_tn_object_release,
     "", "object", "It destroys the values, through their witnesses, unless they were registered.\n\nIt is tn_object_release, of tenon/reload.h."},
    {{"tn_object_address", tn_object_address_members, {"", FORM_ADDRESS, 0, .size = sizeof(void *)}, 0}, run_tn_object_address, enter_tn_object_address,
     "", "object", "Ask again after each reload.\n\nIt is tn_object_address, of tenon/reload.h."},
    {{"tn_object_type", tn_object_type_members, {"", FORM_ADDRESS, 0, .size = sizeof(void *)}, 0}, run_tn_object_type, enter_tn_object_type,
     "", "object", "Objects: data outside the library that a reload carries over.\n\nIt is tn_object_type, of tenon/reload.h."},
    {{"tn_object_at", tn_object_at_members, {"", FORM_ADDRESS, 0, .size = sizeof(void *)}, 0}, run_tn_object_at, enter_tn_object_at,
     "", "library, address", "The object that holds the address, or NULL.\n\nIt is tn_object_at, of tenon/reload.h."},
    {{"tn_reloadable_rename", tn_reloadable_rename_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, 0}, run_tn_reloadable_rename, enter_tn_reloadable_rename,
     "", "library, owner, from_, to", "The field or variant `from` of the type `owner` is now `to`, which may be a path such as\n\"position.x\". Without an owner it is a variable, a constant, a function or a type. Without `to`\nit is gone, and no rename is inferred. A version that it does not suit ignores it.\n\nIt is tn_reloadable_rename, of tenon/reload.h."},
    {{"tn_reloadable_convert", tn_reloadable_convert_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, 0}, run_tn_reloadable_convert, enter_tn_reloadable_convert,
     "", "library, name, converter", "`name` is a variable's, a type's, or a field's as in \"Player.hp\". If nothing converts a value,\nthe one that holds it is offered in turn. The latest converter is asked first.\n\nIt is tn_reloadable_convert, of tenon/reload.h."},
    {{"tn_reloadable_changes", tn_reloadable_changes_members, {"", FORM_ADDRESS, 0, .size = sizeof(void *)}, 0}, run_tn_reloadable_changes, enter_tn_reloadable_changes,
     "", "library", "Those of the latest reload that was done; they last until the next.\n\nIt is tn_reloadable_changes, of tenon/reload.h."},
    {{"tn_compare_tables", tn_compare_tables_members, {"", FORM_ADDRESS, 0, .size = sizeof(void *)}, 0}, run_tn_compare_tables, enter_tn_compare_tables,
     "", "from_, to", "What a reload from one table to the other would find. They may have been only read, and need not\noutlast the result.\n\nIt is tn_compare_tables, of tenon/reload.h."},
    {{"tn_changes_release", tn_changes_release_members, {"", FORM_VOID, 0}, 0}, run_tn_changes_release, enter_tn_changes_release,
     "", "changes", "What changed.\n\nIt is tn_changes_release, of tenon/reload.h."},
    {{"tn_clock", tn_clock_members, {"", FORM_DOUBLE, 0, .size = sizeof(double)}, 0}, run_tn_clock, enter_tn_clock,
     "", "", "A steady clock, in seconds from an arbitrary moment.\n\nIt is tn_clock, of tenon/report.h."},
    {{"tn_module_add_timing", tn_module_add_timing_members, {"", FORM_VOID, 0}, 0}, run_tn_module_add_timing, enter_tn_module_add_timing,
     "add_timing", "m, phase, timing", "Adds to the phase's time.\n\nIt is tn_module_add_timing, of tenon/report.h."},
    {{"tn_module_timing", tn_module_timing_members, {"", FORM_RECORD, 0, .which = OF_tn_timing, .size = sizeof(tn_timing)}, 0}, run_tn_module_timing, enter_tn_module_timing,
     "timing", "m, phase", "Covers every compilation of the module so far.\n\nIt is tn_module_timing, of tenon/report.h."},
    {{"tn_module_counter", tn_module_counter_members, {"", FORM_UNSIGNED, 0, .size = sizeof(uint64_t)}, 0}, run_tn_module_counter, enter_tn_module_counter,
     "counter", "m, counter", "Where a module's compilation spent its time, and how much it made.\n\nIt is tn_module_counter, of tenon/report.h."},
    {{"tn_visit_roots", tn_visit_roots_members, {"", FORM_UNSIGNED, 0, .size = sizeof(size_t)}, FORGETS_CALLBACKS}, run_tn_visit_roots, enter_tn_visit_roots,
     "", "visit", "Calls `visit` once for each root in the calling thread's frames and in the exceptions it threw,\nand returns how many there were. Each address stays good until its frame next runs. `visit` may\nbe NULL. It is called with no lock held.\n\nIt is tn_visit_roots, of tenon/roots.h."},
    {{"tn_module_save", tn_module_save_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, DROPS_GIL}, run_tn_module_save, enter_tn_module_save,
     "save", "m", "Gives `receiver` the module, which must pass tn_module_check, in a form that every later release\nloads. tn_emit with TN_FORMAT_MODULE writes the same bytes to a file.\n\nTypes are saved as far as they have been resolved. What a callback has not yet been asked stays\nunknown, and asking the loaded type for it is an error.\n\nIt is tn_module_save, of tenon/saved.h."},
    {{"tn_module_load", tn_module_load_members, {"", FORM_OBJECT, 0, .which = OF_tn_module}, DROPS_GIL}, run_tn_module_load, enter_tn_module_load,
     "load_module", "cx, bytes", "A new module, which can be compiled, joined, added to and saved like any other. Its records,\nenums and opaque types are new ones. The context has the target that it was saved for. Bytes that\nare truncated, altered or anything but a saved module are a TN_ERROR_ARGUMENT.\n\nIt is tn_module_load, of tenon/saved.h."},
    {{"tn_saved_options", tn_saved_options_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, 0}, run_tn_saved_options, enter_tn_saved_options,
     "", "bytes", "Sets the `target`, `cpu` and `features` to those of the context that saved the module; they point\ninto `bytes`. False, with nothing set, if the bytes do not begin as a saved module does.\n\nIt is tn_saved_options, of tenon/saved.h."},
    {{"tn_module_join", tn_module_join_members, {"", FORM_BOOL, 0, .size = sizeof(bool)}, DROPS_GIL}, run_tn_module_join, enter_tn_module_join,
     "join", "m, other", "Copies all of `other` into `m`, and joins their names as a linker would, so that a call from one\nto the other can be inlined. `other` must pass tn_module_check. It may belong to any context with\nthe same target, and does not change. The handles of `m` stay valid.\n\nTwo definitions of a name are an error unless one yields, and so are two types for it that differ\nin structure. Then `m` is as it was. Internal names never clash.\n\nIt is tn_module_join, of tenon/saved.h."},
    {0},
};
