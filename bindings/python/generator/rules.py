"""What the headers say only in their comments. A call that is not named here follows from its
declaration alone. Names are without "tn_"."""

from fnmatch import fnmatchcase


class Names:
    """Words, in which a star stands for anything."""

    def __init__(self, words: str) -> None:
        self.patterns = words.split()

    def __contains__(self, name: str) -> bool:
        return any(fnmatchcase(name, pattern) for pattern in self.patterns)


# native/native.h numbers these two lists in the same order.
OBJECTS = "context module builder jit code pin library reloadable".split()
HANDLES = "type const symbol func global value place block alias_class".split()

# Pointers to these cross as integers, and only tenon.raw gives or takes one.
ADDRESSED = Names("void descriptor table changes metadata guard storage object function_pointer "
                  "witness")
# Parameters that are addresses which nothing reads.
TOKENS = Names("*.own part.part jit_locate.address")
# The library's threads would call an allocator without the GIL. A size is filled in.
LEFT_OUT = Names("context_options.allocator*")
# The interpreter outlives every panic that it can.
ALWAYS_SET = Names("jit_options.guards_constructors")
NO_RECORD = Names("wide guard conversion")
PATHS = Names("*.path *_path *folder *folders link_options.inputs link_options.driver")

MAY_BE_NONE = Names("""
    declare.name declare_global.name const_global.name local*.name set_table_name.name
    code_request_tier.name *_with.cause asm.clobbers set_features.features *rename.owner *rename.to
    set_handler.handler alias_class_new.parent pointer_with.pointee slice_with.element
    add_field.name add_entry_point.functions set_location.location""")
MAY_GIVE_NONE = Names("find_func find_global current_handler target_at source_path field_name "
                      "context_error")
# These may be left out where they come last, and are then zero, None or empty.
HAS_DEFAULT = Names("""
    *.flags *.args *.params *.values *.tail *.relocations *.operands *.clobbers *.targets
    local.name code_request_tier.name alias_class_new.parent add_entry_point.functions
    place_at.alignment array_lazy.location const_pointer_cast.offset""")

# The type that a Python number takes where a value is wanted: a rule of native/literal.c, and the
# parameter that it starts from. The first match holds.
HINTS = [
    ("binary*.y", "OPERAND", "x"), ("select.if_*", "PEER", "if_true"),
    ("*.index *.count", "COUNT", ""), ("return.value", "RESULT", ""),
    ("call.args tail_call.args call_generic.args call_explained.args", "PART", "callee"),
    ("call_in*.args tail_call_indirect.args", "PART", "pointer"),
    ("make_aggregate.items", "PART", "type"), ("make_variant.payload", "FIELD", "type"),
    ("make_some.payload", "CHILD", "optional"), ("*.lane", "CHILD", "vector"),
    ("local_from.value", "SAME", "type"), ("memory_fill.item", "SAME", "to"),
    ("store*.value atomic_*.*", "SAME", "place"),
    ("switch.cases assume_range.*", "SAME", "value"), ("*.x *.y *.z", "PEER", "x"),
]

# The flags of native/native.h.
TRAITS = {
    "DROPS_GIL": Names("emit* list_headers jit_add* code_await_tiers import_llvm llvm_triple "
                       "module_save module_load module_join library_open library_read"),
    "USES_NO_CONTEXT": Names("code_was_cached code_cancel_tiers jit_pin jit_locate"),
    "FORGETS_CALLBACKS": Names("emit* list_headers jit_add* chosen_backend visit_roots"),
    "SETS_LOCATION": Names("set_location"),
    "ONLY_LOOKS": Names("builder_failed builder_module"),
    "CLOSES": Names("context_release module_release jit_release code_release pin_release *_close"),
    "ABANDONS": Names("code_keep"),
    "CONSTRUCTS": Names("context_new module_new jit_new_with library_open reloadable_open"),
    "IS_PROPERTY": Names("void bool isize usize context_target module_context builder_module "
                         "current_block current_handler is_terminated code_was_cached"),
    "FORBIDS_CALLS": Names("progress"),
    "GIVES_PATHS": Names("list_headers"),
}

RENAMED = {"module_new": "module", "module_load": "load_module", "jit_new_with": "jit"}
# These are no methods: the package has its own in their place, or Python has no use for them.
RAW_ONLY = Names("""
    context_error clear_error builder_failed jit_new code_keep *_release *_close host_bind
    pointer slice struct union enum enumerator_value begin end drop return block_new_with jump_with
    reload jit_reload reloadable_convert reloadable_rename""")
