//! What opener.c loads. Its second build has another stride.

const stride = 1;

var sum: u8 = 0;

export fn step(by: u8) u8 {
    sum += by * stride;
    return sum;
}
