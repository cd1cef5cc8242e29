/* Descriptors of the table's own records. libtenon derives the constants that it writes from these,
 * and the reader of files follows them, so neither lists the fields again. */
#pragma once

#include "tenon/describe.h"

TN_DECLARE(tn_descriptor);
TN_DESCRIBE_POINTER(tn_descriptor_pointer, tn_descriptor);
TN_DESCRIBE_FUNCTION(tn_function_pointer, void, void);
TN_DESCRIBE_EXISTING(tn_field_descriptor, TN_FIELD_DESCRIPTOR_FIELDS);
TN_DESCRIBE_EXISTING(tn_tag_descriptor, TN_TAG_DESCRIPTOR_FIELDS);
TN_DESCRIBE_EXISTING(tn_niche_descriptor, TN_NICHE_DESCRIPTOR_FIELDS);
TN_DESCRIBE_EXISTING(tn_descriptor, TN_DESCRIPTOR_FIELDS);
TN_DESCRIBE_EXISTING(tn_table_function, TN_TABLE_FUNCTION_FIELDS);
TN_DESCRIBE_EXISTING(tn_table_variable, TN_TABLE_VARIABLE_FIELDS);
TN_DESCRIBE_EXISTING(tn_table_constant, TN_TABLE_CONSTANT_FIELDS);
TN_DESCRIBE_EXISTING(tn_table_default, TN_TABLE_DEFAULT_FIELDS);
TN_DESCRIBE_EXISTING(tn_table_detail, TN_TABLE_DETAIL_FIELDS);
TN_DESCRIBE_EXISTING(tn_table_rename, TN_TABLE_RENAME_FIELDS);
TN_DESCRIBE_EXISTING(tn_table, TN_TABLE_FIELDS);
