; What an optimiser or another front end writes, and clang does not.
@format = private constant [19 x i8] c"%lld %lld %lld %g\0A\00"
@table = internal constant {i8, [2 x i24], ptr} {i8 1, [2 x i24] [i24 2, i24 -3], ptr getelementptr (i8, ptr @table, i64 4)}
declare i32 @printf(ptr, ...)

define internal fastcc {i8, float} @pair({i32, [2 x i16]} %given) noinline {
  %part = extractvalue {i32, [2 x i16]} %given, 1, 1
  %byte = trunc i16 %part to i8
  %made = insertvalue {i8, float} {i8 poison, float 1.5}, i8 %byte, 0
  ret {i8, float} %made
}

define {i64, i64, i64} @three(i64 %n) noinline {
  %one = insertvalue {i64, i64, i64} zeroinitializer, i64 %n, 2
  %two = insertvalue {i64, i64, i64} %one, i64 7, 2
  %first = extractvalue {i64, i64, i64} %one, 2
  %all = insertvalue {i64, i64, i64} %two, i64 %first, 0
  ret {i64, i64, i64} %all
}

; The phis exchange their values, one is read after the loop, and a use stands before its definition.
define i64 @swapped(i64 %count) noinline {
entry:
  br label %loop
end:
  %tens = mul i64 %x, 10
  %result = add i64 %tens, %next
  ret i64 %result
unreached:
  %self = add i64 %self, 1
  br label %loop
loop:
  %x = phi i64 [1, %entry], [%y, %loop], [%y, %loop], [%self, %unreached]
  %y = phi i64 [2, %loop], [2, %loop], [undef, %unreached], [3, %entry]
  %i = phi i64 [0, %entry], [%next, %loop], [%next, %loop], [0, %unreached]
  %next = add nuw i64 %i, 1
  %left = sub i64 %count, %next
  switch i64 %left, label %loop [i64 0, label %end  i64 1, label %loop]
}

; Each is poison, and none is chosen.
define i64 @speculated(i64 %large, double %real, <2 x i64> %lanes) noinline {
  %shifted = shl i64 1, %large
  %sum = add nsw i64 %large, %large
  %whole = fptosi double %real to i64
  %lane = extractelement <2 x i64> %lanes, i64 %large
  %first = or i64 %shifted, %sum
  %second = xor i64 %whole, %lane
  %poison = and i64 %first, %second
  %fits = icmp ult i64 %large, 2
  %chosen = select i1 %fits, i64 %poison, i64 5
  %frozen = freeze i64 %poison
  %nothing = sub i64 %frozen, %frozen
  %result = add i64 %chosen, %nothing
  ret i64 %result
}

define i64 @deep(i64 %left, i64 %sum) noinline {
  %done = icmp eq i64 %left, 0
  br i1 %done, label %end, label %more
more:
  %fewer = sub i64 %left, 1
  %larger = add i64 %sum, 2
  %result = musttail call i64 @deep(i64 %fewer, i64 %larger)
  ret i64 %result
end:
  ret i64 %sum
}

define i32 @main() {
  %pair = call fastcc {i8, float} @pair({i32, [2 x i16]} {i32 1, [2 x i16] [i16 2, i16 3]})
  %byte = extractvalue {i8, float} %pair, 0
  %real = extractvalue {i8, float} %pair, 1
  %a = zext i8 %byte to i64
  %d = fpext float %real to double
  %three = call {i64, i64, i64} @three(i64 4)
  %b = extractvalue {i64, i64, i64} %three, 0
  %c = call i64 @swapped(i64 2)
  call i32 (ptr, ...) @printf(ptr @format, i64 %a, i64 %b, i64 %c, double %d)
  %e = call i64 @speculated(i64 9000000000000000000, double 1.0e300, <2 x i64> <i64 1, i64 2>)
  %f = call i64 @deep(i64 2000000, i64 0)
  %all = load {i8, [2 x i24], ptr}, ptr @table
  %odd = extractvalue {i8, [2 x i24], ptr} %all, 1, 1
  %wider = sext i24 %odd to i64
  %g = add i64 %wider, sub (i64 ptrtoint (ptr getelementptr (i8, ptr @table, i64 9) to i64), i64 ptrtoint (ptr @table to i64))
  call i32 (ptr, ...) @printf(ptr @format, i64 %e, i64 %f, i64 %g, double %d)
  ret i32 0
}
