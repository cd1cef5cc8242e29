// With debug information this main is built twice: as the C one, and for the call.
pub fn main() !u8 {
    const Calls = struct {
        var count: u8 = 0;
    };
    Calls.count += 1;
    if (Calls.count > 3) return error.TooDeep;
    return if (Calls.count == 3) 0 else main();
}
