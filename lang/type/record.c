/* The parts of structs, unions and enums. Each is worked out alone, when it is first needed. */
#include "lang/analysis/analysis.h"

/* Below this many fields, a search is quicker than a map. */
enum { FEW_FIELDS = 12 };

const FieldNode *field_node(const Type *type, uint32_t index) {
    static const FieldNode unwritten = {0};
    const Namespace *space = type->record->space;
    return space ? &space->node->fields[index] : &unwritten;
}

static void begin_part(Sema *s, Task *task, TaskKind kind, Type *type, Name name,
                       uint8_t *progress) {
    if (*progress == IN_PROGRESS) fail_cycle(s, progress);
    *progress = IN_PROGRESS;
    Namespace *space = type->record->space;
    *task = (Task){.kind = kind, .subject = progress, .space = space, .name = name};
    task_begin(s, task, space ? space->node->slot_count : 0);
}

static void end_part(Sema *s, Task *task, uint8_t *progress) {
    task_end(s, task);
    *progress = FINISHED;
}

static void index_field(Sema *s, Record *record, Map *map, uint64_t key, uint32_t index) {
    if (!record->by_name.count && !record->by_value.count)
        vector_add(&s->syntax.heap, &s->indexed_records, record);
    map_set(&s->syntax.heap, map, key, index + 1);
}

int32_t field_find(Sema *s, Type *type, Name name) {
    Record *record = type->record;
    if (record->field_count <= FEW_FIELDS) {
        for (uint32_t i = 0; i < record->field_count; i++)
            if (record->fields[i].name == name) return (int32_t)i;
        return -1;
    }
    if (!record->by_name.count)
        for (uint32_t i = 0; i < record->field_count; i++)
            index_field(s, record, &record->by_name, record->fields[i].name, i);
    return (int32_t)map_get(&record->by_name, name) - 1;
}

/* ---- Fields ---- */

void check_field_type(Sema *s, Type *record, Type *type) {
    const char *container = record->kind == TYPE_UNION ? "unions" : "structs";
    Layout layout = record->record->layout;
    if (type->kind == TYPE_OPAQUE)
        fail(s, "opaque types have unknown size and therefore cannot be directly embedded in %s",
             container);
    if (type->kind == TYPE_NORETURN && record->kind == TYPE_STRUCT)
        fail(s, "struct fields cannot be 'noreturn'");
    if (layout == LAYOUT_EXTERN && !type_is_extern(s, type))
        fail(s, "extern %s cannot contain fields of type '%s'", container, type_text(s, type));
    if (layout == LAYOUT_PACKED && !type_is_packable(s, type))
        fail(s, "packed %s cannot contain fields of type '%s'", container, type_text(s, type));
}

Type *field_type(Sema *s, Type *type, uint32_t index) {
    Field *field = &type->record->fields[index];
    if (LIKELY(field->type_progress == FINISHED)) return field->type;
    const FieldNode *node = field_node(type, index);
    Task task;
    begin_part(s, &task, TASK_FIELD_TYPE, type, field->name, &field->type_progress);
    s->at = node->type ? node_start(node->type) : node->at;
    field->type = node->type ? evaluate_type(s, node->type) : s->types.void_type;
    check_field_type(s, type, field->type);
    end_part(s, &task, &field->type_progress);
    return field->type;
}

uint32_t field_alignment(Sema *s, Type *type, uint32_t index) {
    Field *field = &type->record->fields[index];
    if (field->alignment) return field->alignment;
    const Node *written = field_node(type, index)->alignment;
    if (!written) return 0;
    Task task;
    begin_part(s, &task, TASK_FIELD_ALIGNMENT, type, field->name, &field->alignment_progress);
    field->alignment = evaluate_alignment(s, written);
    end_part(s, &task, &field->alignment_progress);
    return field->alignment;
}

const Value *field_default(Sema *s, Type *type, uint32_t index) {
    Field *field = &type->record->fields[index];
    if (field->value_progress != FINISHED) {
        const Node *written = field_node(type, index)->value;
        if (!written || type->kind != TYPE_STRUCT) return NULL;
        Type *value_type = field_type(s, type, index);
        Task task;
        begin_part(s, &task, TASK_FIELD_VALUE, type, field->name, &field->value_progress);
        field->value = evaluate(s, written, value_type);
        end_part(s, &task, &field->value_progress);
    }
    return field->value.type ? &field->value : NULL;
}

/* ---- Enumerators ---- */

static int32_t find_enumerator(Sema *s, Record *record, Value integer, uint32_t among) {
    Field *fields = record->fields;
    if (integer.kind == VALUE_INTEGER && (uint64_t)integer.integer < among &&
        integer_compare(fields[integer.integer].value, integer) == 0)
        return (int32_t)integer.integer;
    if (among > FEW_FIELDS) {
        for (; record->indexed_values < among; record->indexed_values++)
            index_field(s, record, &record->by_value,
                        (uint64_t)integer_bits(fields[record->indexed_values].value),
                        record->indexed_values);
        int32_t found = (int32_t)map_get(&record->by_value, (uint64_t)integer_bits(integer)) - 1;
        if (found < 0 || integer_compare(fields[found].value, integer) == 0) return found;
    }
    for (uint32_t i = 0; i < among; i++)
        if (integer_compare(fields[i].value, integer) == 0) return (int32_t)i;
    return -1;
}

static Value implicit_enumerator(Sema *s, const Record *record, uint32_t index) {
    Value value = value_integer(s->types.comptime_int, 0);
    if (index > 0)
        value = fold_arithmetic(s, OPERATOR_ADD,
                                value_retyped(record->fields[index - 1].value, value.type),
                                value_integer(value.type, 1));
    if (!integer_fits(value, record->tag))
        fail(s, "enumeration value '%s' too large for type '%s'", value_name(s, value),
             type_text(s, record->tag));
    return value_retyped(value, record->tag);
}

void check_spare_values(Sema *s, const Record *enumeration) {
    const Type *tag = enumeration->tag;
    if (enumeration->is_non_exhaustive && tag->kind == TYPE_INT && tag->bits < 32 &&
        enumeration->field_count == 1U << tag->bits)
        fail(s, "non-exhaustive enum specifies every value");
}

/* `record` is the enum's own, or that of the one which a union infers. */
static void number_enumerators(Sema *s, Record *record, const Container *node) {
    uint32_t count = record->field_count;
    record->tag =
        node->argument ? evaluate_type(s, node->argument) : type_holding(s, count ? count - 1 : 0);
    if (node->argument && !type_is_integer(record->tag)) {
        s->at = node->argument->at;
        fail_expected(s, "integer tag type", record->tag);
    }
    for (uint32_t i = 0; i < count; i++) {
        const FieldNode *written = &node->fields[i];
        s->at = written->value ? written->value->at : written->at;
        Value value = written->value ? require_known(s, evaluate(s, written->value, record->tag))
                                     : implicit_enumerator(s, record, i);
        int32_t taken = node->argument ? find_enumerator(s, record, value, i) : -1;
        if (taken >= 0) {
            report_error(&s->syntax, s->at, "enum tag value %s already taken",
                         value_name(s, value));
            report_note(&s->syntax, node->fields[taken].at, "other occurrence here");
            fail_reported(s);
        }
        record->fields[i].value = value;
        record->fields[i].value_progress = FINISHED;
    }
    s->at = node->node.at;
    check_spare_values(s, record);
}

Value enum_value(Sema *s, Type *type, uint32_t index) {
    const Field *field = &type->record->fields[index];
    if (field->value_progress != FINISHED) record_tag(s, type);
    if (field->value_progress != FINISHED) fail_cycle(s, &type->record->tag_progress);
    return value_retyped(field->value, type);
}

int32_t enum_index(Sema *s, Value constant) {
    record_tag(s, constant.type);
    Record *record = constant.type->record;
    if (record->tag_progress != FINISHED) fail_cycle(s, &record->tag_progress);
    return find_enumerator(s, record, require_defined(s, constant), record->field_count);
}

/* ---- Tags and backing integers ---- */

static Type *infer_union_tag(Sema *s, Type *type) {
    const Record *own = type->record;
    Field *fields = SCRATCH_ARRAY(s, Field, own->field_count);
    for (uint32_t i = 0; i < own->field_count; i++)
        fields[i] = (Field){.name = own->fields[i].name};
    Type *tag = make_reified_type(s, TYPE_ENUM,
                                  &(Record){.fields = fields, .field_count = own->field_count});
    tag->record->name =
        syntax_format(&s->syntax, "@typeInfo(%s).@\"union\".tag_type.?", record_name(s, type));
    number_enumerators(s, tag->record, own->space->node);
    tag->record->tag_progress = FINISHED;
    return tag;
}

static Type *stated_union_tag(Sema *s, Type *type) {
    const Container *node = type->record->space->node;
    Type *tag = evaluate_type(s, node->argument);
    s->at = node->argument->at;
    if (tag->kind != TYPE_ENUM) fail_expected(s, "enum tag type", tag);
    for (uint32_t i = 0; i < node->field_count; i++) {
        const FieldNode *field = &node->fields[i];
        if (field_find(s, tag, field->name) < 0)
            fail_at(s, field->at, "no field named '%s' in enum '%s'", text_of(s, field->name),
                    type_text(s, tag));
    }
    if (tag->record->field_count != node->field_count)
        fail_at(s, node->node.at, "enum field(s) missing in union");
    for (uint32_t i = 0; i < node->field_count; i++)
        if (tag->record->fields[i].name != node->fields[i].name)
            fail_at(s, node->fields[i].at,
                    "union field '%s' ordered differently than corresponding enum field",
                    text_of(s, node->fields[i].name));
    return tag;
}

static uint32_t packed_width(Sema *s, Type *type) {
    const Record *record = type->record;
    Position at = s->at;
    uint64_t bits = 0;
    for (uint32_t i = 0; i < record->field_count; i++) {
        if (record->space) s->at = field_node(type, i)->at;
        uint64_t width = type_bit_size(s, field_type(s, type, i));
        bits = type->kind == TYPE_UNION ? max_u64(bits, width) : bits + width;
        if (bits > UINT16_MAX) fail(s, "size of packed struct exceeds maximum bit width of 65535");
    }
    s->at = at;
    return (uint32_t)bits;
}

void check_backing_integer(Sema *s, Type *record, Type *backing) {
    if (backing->kind != TYPE_INT) fail_expected(s, "backing integer type", backing);
    uint32_t bits = packed_width(s, record);
    if (backing->bits != bits)
        fail(s,
             "backing integer type '%s' has bit size %u but the struct fields have a total bit "
             "size of %u",
             type_text(s, backing), backing->bits, bits);
}

static Type *backing_integer(Sema *s, Type *type) {
    const Node *written = type->record->space ? type->record->space->node->argument : NULL;
    if (!written) return make_int_type(s, false, packed_width(s, type));
    Type *backing = evaluate_type(s, written);
    s->at = written->at;
    check_backing_integer(s, type, backing);
    return backing;
}

Type *record_tag(Sema *s, Type *type) {
    Record *record = type->record;
    if (LIKELY(record->tag_progress == FINISHED)) return record->tag;
    if (record->tag) return record->tag; /* an enum's values may mention its integer type */
    Task task;
    begin_part(s, &task, TASK_TAG, type, NO_NAME, &record->tag_progress);
    if (type->kind == TYPE_ENUM)
        number_enumerators(s, record, record->space->node);
    else if (record->layout == LAYOUT_PACKED)
        record->tag = backing_integer(s, type);
    else if (record->is_tagged)
        record->tag =
            record->space->node->infers_tag ? infer_union_tag(s, type) : stated_union_tag(s, type);
    end_part(s, &task, &record->tag_progress);
    return record->tag;
}

bool union_stores_tag(Sema *s, Type *type) {
    return type->record->is_tagged ||
           (type->record->layout == LAYOUT_AUTO && !s->options.no_safety);
}

bool union_stores_enum(Sema *s, Type *type) {
    return type->record->is_tagged && record_tag(s, record_tag(s, type))->kind == TYPE_INT;
}
