// A pointer that mentions the record's size is named apart from the record, and reached first.
const Backup = *[size]u8;
const size = @sizeOf(Record);
const Record = extern struct { id: usize, backup: ?Backup };

pub export fn main() c_int {
    var bytes: @typeInfo(Backup).pointer.child = @splat(3);
    const record = Record{ .id = 7, .backup = &bytes };
    return if (record.backup.?.len == 2 * @sizeOf(usize) and record.backup.?[1] == 3) 0 else 1;
}
