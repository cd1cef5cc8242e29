/* The intrinsics that Tenon offers, by how their names go on after "llvm." and the architecture's
 * word, and the features that each needs. The first row that fits counts. Left out are those that
 * have a meaning to LLVM itself, such as its exceptions', or need types that Tenon lacks.
 *
 * After a change run tools/list_processors.py, which reads the features from here. */

static const Offer x86_offers[] = {
    {"sse.", "sse"},
    {"sse2.", "sse2"},
    {"sse3.", "sse3"},
    {"ssse3.", "ssse3"},
    {"sse41.", "sse4.1"},
    {"sse42.crc32.", "crc32"},
    {"sse42.", "sse4.2"},
    {"sse4a.", "sse4a"},
    {"avx.", "avx"},
    {"avx2.vpdpb", "avxvnniint8"},
    {"avx2.vpdpw", "avxvnniint16"},
    {"avx2.", "avx2"},
    {"fma.", "fma"},
    {"vcvtps2ph.", "f16c"},
    {"avx512.vpdp avx512.vpmadd52", "avx2"},
    {"avx512.vp2intersect.", "avx512vp2intersect"},
    {"avx512.vpshufbitqmb.", "avx512bitalg"},
    {"avx512.conflict.", "avx512cd"},
    {"avx512.pmultishift. avx512.permvar.qi. avx512.vpermi2var.qi.", "avx512vbmi"},
    {"avx512.dbpsadbw. avx512.pack avx512.pavg. avx512.pmadd avx512.pmul avx512.psad. "
     "avx512.pshuf. avx512.permvar.hi. avx512.vpermi2var.hi. avx512.psll.w avx512.pslli.w "
     "avx512.psllv.w avx512.psra.w avx512.psrai.w avx512.psrav.w avx512.psrl.w avx512.psrli.w "
     "avx512.psrlv.w avx512.pmov.wb avx512.pmovs.wb avx512.pmovus.wb avx512.kadd.d avx512.kadd.q "
     "avx512.ktestc.d avx512.ktestc.q avx512.ktestz.d avx512.ktestz.q", "avx512bw"},
    {"avx512.cvtpd2qq avx512.cvtpd2uqq avx512.cvtps2qq avx512.cvtps2uqq avx512.cvttpd2qq "
     "avx512.cvttpd2uqq avx512.cvttps2qq avx512.cvttps2uqq avx512.cvtqq2ps avx512.cvtuqq2ps "
     "avx512.fpclass. avx512.range. avx512.reduce. avx512.kadd. avx512.ktest", "avx512dq"},
    {"avx512.", "avx512f"},
    {"avx512fp16.", "avx512fp16"},
    {"aesni.aesenc.256 aesni.aesenc.512 aesni.aesdec.256 aesni.aesdec.512 aesni.aesenclast. "
     "aesni.aesdeclast.", "vaes"},
    {"aesni.", "aes"},
    {"pclmulqdq.", "vpclmulqdq"},
    {"pclmulqdq", "pclmul"},
    {"vgf2p8", "gfni"},
    {"sha1 sha256", "sha"},
    {"vsha512", "sha512"},
    {"vsm3", "sm3"},
    {"vsm4", "sm4"},
    {"bmi.bextr.", "bmi"},
    {"bmi.", "bmi2"},
    {"tbm.", "tbm"},
    {"xop.", "xop"},
    {"rdrand.", "rdrnd"},
    {"rdseed.", "rdseed"},
    {"rdpid", "rdpid"},
    {"rdpru", "rdpru"},
    {"rdpkru wrpkru", "pku"},
    {"rdfsbase. rdgsbase. wrfsbase. wrgsbase.", "fsgsbase"},
    {"fxsave fxrstor", "fxsr"},
    {"xsaveopt", "xsaveopt"},
    {"xsavec", "xsavec"},
    {"xsaves xrstors", "xsaves"},
    {"xsave xrstor", "xsave"},
    {"xbegin xend xabort xtest", "rtm"},
    {"xsusldtrk xresldtrk", "tsxldtrk"},
    {"clflushopt", "clflushopt"},
    {"clwb", "clwb"},
    {"clzero", "clzero"},
    {"cldemote", "cldemote"},
    {"directstore", "movdiri"},
    {"movdir64b", "movdir64b"},
    {"enqcmd", "enqcmd"},
    {"invpcid", "invpcid"},
    {"monitorx mwaitx", "mwaitx"},
    {"tpause umonitor umwait", "waitpkg"},
    {"ptwrite", "ptwrite"},
    {"serialize", "serialize"},
    {"wbnoinvd", "wbnoinvd"},
    {"incssp rdssp saveprevssp rstorssp wrss wruss setssbsy clrssbsy", "shstk"},
    {"clui stui testui senduipi", "uintr"},
    {"addcarry. subborrow. flags. rdtsc rdpmc xgetbv xsetbv wbinvd int", ""},
    {0},
};

static const Offer aarch64_offers[] = {
    {"crc32", "crc"},
    {"crypto.aes neon.pmull64", "aes"},
    {"crypto.sha1 crypto.sha256", "sha2"},
    {"crypto.sm", "sm4"},
    {"crypto.", "sha3"},
    {"neon.sdot neon.udot", "dotprod"},
    {"neon.smmla neon.ummla neon.usmmla neon.usdot", "i8mm"},
    {"neon.sqrdmlah neon.sqrdmlsh", "rdm"},
    {"neon.vcadd neon.vcmla", "complxnum"},
    {"neon.frint32 neon.frint64 frint32 frint64", "fptoint"},
    {"neon.fmlal neon.fmlsl", "fp16fml"},
    {"neon. sisd.", "neon"},
    {"rndr", "rand"},
    {"fjcvtzs", "jsconv"},
    {"irg gmi addg ldg subp", "mte"},
    {"cls clrex dmb dsb isb hint break prefetch sdiv udiv get.fp set.fp ldx ldax stx stlx", ""},
    {0},
};

static const Offer arm_offers[] = {
    {"crc32", "crc"},
    {"neon.aes", "aes"},
    {"neon.sha", "sha2"},
    {"neon.sdot neon.udot", "dotprod"},
    {"neon.", "neon"},
    {"ldaex stlex", "acquire-release"},
    {"get.fpscr set.fpscr vcvtr", "vfp2sp"},
    {"ssat16 usat16 q sadd sasx sel shadd shasx shsax shsub sml smu ssax ssub sxt uadd uasx uh uq "
     "usad usax usub uxt", "dsp"},
    {"ssat usat cls clrex dbg dmb dsb isb hint undefined ldrex strex mcr mrc mrrc cdp ldc stc", ""},
    {0},
};

static const Offer riscv_offers[] = {
    {"aes64d", "zknd"},
    {"aes64im", "zknd"},
    {"aes64e", "zkne"},
    {"sha256 sha512sig0 sha512sig1 sha512sum0 sha512sum1", "zknh"},
    {"sm3", "zksh"},
    {"sm4", "zksed"},
    {"brev8", "zbkb"},
    {"xperm", "zbkx"},
    {"orc.b", "zbb"},
    {"clmulr", "zbc"},
    {"clmul aes64ks pause", ""},
    {0},
};

static const Offer systemz_offers[] = {
    {"v lcbb", "vector"},
    {"etnd ntstg tabort tbegin tend", "transactional-execution"},
    {"efpc sfpc tdc", ""},
    {0},
};

static const Offer webassembly_offers[] = {
    {"relaxed.", "relaxed-simd"},
    {"alltrue anytrue avgr. bitmask bitselect dot extadd. narrow. pmax pmin q15mulr. shuffle "
     "swizzle", "simd128"},
    {"memory.atomic.", "atomics"},
    {"trunc.saturate.", "nontrapping-fptoint"},
    {"memory.size memory.grow trunc.", ""},
    {0},
};

/* No architecture's word comes before these. None of them is done by a call to a library. */
static const Offer common_offers[] = {
    {"abs bitreverse bswap ctlz ctpop cttz fshl fshr smax smin umax umin sadd. ssub. uadd. usub. "
     "vector.reduce.add vector.reduce.and vector.reduce.mul vector.reduce.or vector.reduce.xor "
     "vector.reduce.smax vector.reduce.smin vector.reduce.umax vector.reduce.umin masked.load "
     "masked.store masked.gather masked.scatter masked.expandload masked.compressstore prefetch "
     "readcyclecounter debugtrap", ""},
    {0},
};
