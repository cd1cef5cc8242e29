pub fn main() u8 {
    var turn: u8 = 0;
    var sum: u8 = 0;
    for ("x y!") |letter| {
        defer turn += 1;
        if (letter == ' ') {
            continue;
        }
        if (letter == '!')
            break;
        if (letter == 'x') {
            sum += 1;
        } else {
            sum += 2;
        }
    }
    return sum + turn;
}
