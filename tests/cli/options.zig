//! Prints its options as getopt finds them, and then its first operand.

extern fn printf(format: [*:0]const u8, ...) c_int;
extern fn getopt(count: c_int, words: [*]const [*:0]const u8, options: [*:0]const u8) c_int;
extern var optind: c_int;

pub export fn main(count: c_int, words: [*]const [*:0]const u8) c_int {
    while (true) {
        const letter = getopt(count, words, "ab");
        if (letter < 0) break;
        _ = printf("%c ", letter);
    }
    _ = printf("%s\n", words[@intCast(optind)]);
    return 0;
}
