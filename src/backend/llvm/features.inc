/* Made by `tools/list_processors.py 19 22` from LLVM's tables. */

static const Fact x86_facts[] = {
{
    .name = "aes",
    .cpus = " alderlake arrowlake arrowlake-s arrowlake_s atom_sse4_2_movbe bdver1 bdver2"
        " bdver3 bdver4 btver2 cannonlake cascadelake clearwaterforest cooperlake"
        " diamondrapids emeraldrapids goldmont goldmont-plus goldmont_plus gracemont"
        " grandridge graniterapids graniterapids-d graniterapids_d icelake-client"
        " icelake-server icelake_client icelake_server knl knm lunarlake meteorlake"
        " mic_avx512 novalake pantherlake raptorlake rocketlake sapphirerapids"
        " sierraforest skx skylake skylake-avx512 skylake_avx512 tigerlake tremont"
        " wildcatlake znver1 znver2 znver3 znver4 znver5 ",
    .implied_by = " aes avx10.1-256 vaes ",
    .needs = " aes sse sse2 ",
},
{
    .name = "avx",
    .cpus = " alderlake arrowlake arrowlake-s arrowlake_s bdver1 bdver2 bdver3 bdver4"
        " broadwell btver2 cannonlake cascadelake clearwaterforest cooperlake"
        " core-avx-i core-avx2 core_2nd_gen_avx core_3rd_gen_avx core_4th_gen_avx"
        " core_4th_gen_avx_tsx core_5th_gen_avx core_5th_gen_avx_tsx corei7-avx"
        " diamondrapids emeraldrapids gracemont grandridge graniterapids"
        " graniterapids-d graniterapids_d haswell icelake-client icelake-server"
        " icelake_client icelake_server ivybridge knl knm lunarlake meteorlake"
        " mic_avx512 novalake pantherlake raptorlake rocketlake sandybridge"
        " sapphirerapids sierraforest skx skylake skylake-avx512 skylake_avx512"
        " tigerlake wildcatlake x86-64-v3 x86-64-v4 znver1 znver2 znver3 znver4 znver5 ",
    .implied_by = " avx avx10.1 avx10.1-256 avx10.1-512 avx10.2 avx10.2-512 avx2 avx512bf16"
        " avx512bitalg avx512bw avx512cd avx512dq avx512f avx512fp16 avx512ifma"
        " avx512vbmi avx512vbmi2 avx512vl avx512vnni avx512vp2intersect"
        " avx512vpopcntdq avxifma avxneconvert avxvnni avxvnniint16 avxvnniint8 f16c"
        " fma fma4 sha512 sm3 sm4 vaes vpclmulqdq xop ",
    .needs = " avx sse sse2 sse3 sse4.1 sse4.2 ssse3 ",
},
{
    .name = "avx2",
    .cpus = " alderlake arrowlake arrowlake-s arrowlake_s bdver4 broadwell cannonlake"
        " cascadelake clearwaterforest cooperlake core-avx2 core_4th_gen_avx"
        " core_4th_gen_avx_tsx core_5th_gen_avx core_5th_gen_avx_tsx diamondrapids"
        " emeraldrapids gracemont grandridge graniterapids graniterapids-d"
        " graniterapids_d haswell icelake-client icelake-server icelake_client"
        " icelake_server knl knm lunarlake meteorlake mic_avx512 novalake pantherlake"
        " raptorlake rocketlake sapphirerapids sierraforest skx skylake skylake-avx512"
        " skylake_avx512 tigerlake wildcatlake x86-64-v3 x86-64-v4 znver1 znver2"
        " znver3 znver4 znver5 ",
    .implied_by = " avx10.1 avx10.1-256 avx10.1-512 avx10.2 avx10.2-512 avx2 avx512bf16"
        " avx512bitalg avx512bw avx512cd avx512dq avx512f avx512fp16 avx512ifma"
        " avx512vbmi avx512vbmi2 avx512vl avx512vnni avx512vp2intersect"
        " avx512vpopcntdq avxifma avxneconvert avxvnni avxvnniint16 avxvnniint8 sha512"
        " sm4 vaes ",
    .needs = " avx avx2 sse sse2 sse3 sse4.1 sse4.2 ssse3 ",
},
{
    .name = "avx512bitalg",
    .cpus = " diamondrapids emeraldrapids graniterapids graniterapids-d graniterapids_d"
        " icelake-client icelake-server icelake_client icelake_server novalake"
        " rocketlake sapphirerapids tigerlake znver4 znver5 ",
    .implied_by = " avx10.1 avx10.1-256 avx10.1-512 avx10.2 avx10.2-512 avx512bitalg ",
    .needs = " avx avx2 avx512bitalg avx512bw avx512f f16c fma sse sse2 sse3 sse4.1 sse4.2"
        " ssse3 ",
},
{
    .name = "avx512bw",
    .cpus = " cannonlake cascadelake cooperlake diamondrapids emeraldrapids graniterapids"
        " graniterapids-d graniterapids_d icelake-client icelake-server icelake_client"
        " icelake_server novalake rocketlake sapphirerapids skx skylake-avx512"
        " skylake_avx512 tigerlake x86-64-v4 znver4 znver5 ",
    .implied_by = " avx10.1 avx10.1-256 avx10.1-512 avx10.2 avx10.2-512 avx512bf16 avx512bitalg"
        " avx512bw avx512fp16 avx512vbmi avx512vbmi2 ",
    .needs = " avx avx2 avx512bw avx512f f16c fma sse sse2 sse3 sse4.1 sse4.2 ssse3 ",
},
{
    .name = "avx512cd",
    .cpus = " cannonlake cascadelake cooperlake diamondrapids emeraldrapids graniterapids"
        " graniterapids-d graniterapids_d icelake-client icelake-server icelake_client"
        " icelake_server knl knm mic_avx512 novalake rocketlake sapphirerapids skx"
        " skylake-avx512 skylake_avx512 tigerlake x86-64-v4 znver4 znver5 ",
    .implied_by = " avx10.1 avx10.1-256 avx10.1-512 avx10.2 avx10.2-512 avx512cd ",
    .needs = " avx avx2 avx512cd avx512f f16c fma sse sse2 sse3 sse4.1 sse4.2 ssse3 ",
},
{
    .name = "avx512dq",
    .cpus = " cannonlake cascadelake cooperlake diamondrapids emeraldrapids graniterapids"
        " graniterapids-d graniterapids_d icelake-client icelake-server icelake_client"
        " icelake_server novalake rocketlake sapphirerapids skx skylake-avx512"
        " skylake_avx512 tigerlake x86-64-v4 znver4 znver5 ",
    .implied_by = " avx10.1 avx10.1-256 avx10.1-512 avx10.2 avx10.2-512 avx512dq ",
    .needs = " avx avx2 avx512dq avx512f f16c fma sse sse2 sse3 sse4.1 sse4.2 ssse3 ",
},
{
    .name = "avx512f",
    .cpus = " cannonlake cascadelake cooperlake diamondrapids emeraldrapids graniterapids"
        " graniterapids-d graniterapids_d icelake-client icelake-server icelake_client"
        " icelake_server knl knm mic_avx512 novalake rocketlake sapphirerapids skx"
        " skylake-avx512 skylake_avx512 tigerlake x86-64-v4 znver4 znver5 ",
    .implied_by = " avx10.1 avx10.1-256 avx10.1-512 avx10.2 avx10.2-512 avx512bf16 avx512bitalg"
        " avx512bw avx512cd avx512dq avx512f avx512fp16 avx512ifma avx512vbmi"
        " avx512vbmi2 avx512vl avx512vnni avx512vp2intersect avx512vpopcntdq ",
    .needs = " avx avx2 avx512f f16c fma sse sse2 sse3 sse4.1 sse4.2 ssse3 ",
},
{
    .name = "avx512fp16",
    .cpus = " diamondrapids emeraldrapids graniterapids graniterapids-d graniterapids_d"
        " novalake sapphirerapids ",
    .implied_by = " avx10.1 avx10.1-256 avx10.1-512 avx10.2 avx10.2-512 avx512fp16 ",
    .needs = " avx avx2 avx512bw avx512f avx512fp16 f16c fma sse sse2 sse3 sse4.1 sse4.2"
        " ssse3 ",
},
{
    .name = "avx512vbmi",
    .cpus = " cannonlake diamondrapids emeraldrapids graniterapids graniterapids-d"
        " graniterapids_d icelake-client icelake-server icelake_client icelake_server"
        " novalake rocketlake sapphirerapids tigerlake znver4 znver5 ",
    .implied_by = " avx10.1 avx10.1-256 avx10.1-512 avx10.2 avx10.2-512 avx512vbmi ",
    .needs = " avx avx2 avx512bw avx512f avx512vbmi f16c fma sse sse2 sse3 sse4.1 sse4.2"
        " ssse3 ",
},
{
    .name = "avx512vl",
    .cpus = " cannonlake cascadelake cooperlake diamondrapids emeraldrapids graniterapids"
        " graniterapids-d graniterapids_d icelake-client icelake-server icelake_client"
        " icelake_server novalake rocketlake sapphirerapids skx skylake-avx512"
        " skylake_avx512 tigerlake x86-64-v4 znver4 znver5 ",
    .implied_by = " avx10.1 avx10.1-256 avx10.1-512 avx10.2 avx10.2-512 avx512vl ",
    .needs = " avx avx2 avx512f avx512vl f16c fma sse sse2 sse3 sse4.1 sse4.2 ssse3 ",
},
{
    .name = "avx512vp2intersect",
    .cpus = " tigerlake znver5 ",
    .implied_by = " avx512vp2intersect ",
    .needs = " avx avx2 avx512f avx512vp2intersect f16c fma sse sse2 sse3 sse4.1 sse4.2"
        " ssse3 ",
},
{
    .name = "avxvnniint16",
    .cpus = " arrowlake-s arrowlake_s clearwaterforest diamondrapids lunarlake novalake"
        " pantherlake wildcatlake ",
    .implied_by = " avxvnniint16 ",
    .needs = " avx avx2 avxvnniint16 sse sse2 sse3 sse4.1 sse4.2 ssse3 ",
},
{
    .name = "avxvnniint8",
    .cpus = " arrowlake arrowlake-s arrowlake_s clearwaterforest diamondrapids grandridge"
        " lunarlake novalake pantherlake sierraforest wildcatlake ",
    .implied_by = " avxvnniint8 ",
    .needs = " avx avx2 avxvnniint8 sse sse2 sse3 sse4.1 sse4.2 ssse3 ",
},
{
    .name = "bmi",
    .cpus = " alderlake arrowlake arrowlake-s arrowlake_s bdver2 bdver3 bdver4 broadwell"
        " btver2 cannonlake cascadelake clearwaterforest cooperlake core-avx2"
        " core_4th_gen_avx core_4th_gen_avx_tsx core_5th_gen_avx core_5th_gen_avx_tsx"
        " diamondrapids emeraldrapids gracemont grandridge graniterapids"
        " graniterapids-d graniterapids_d haswell icelake-client icelake-server"
        " icelake_client icelake_server knl knm lunarlake meteorlake mic_avx512"
        " novalake pantherlake raptorlake rocketlake sapphirerapids sierraforest skx"
        " skylake skylake-avx512 skylake_avx512 tigerlake wildcatlake x86-64-v3"
        " x86-64-v4 znver1 znver2 znver3 znver4 znver5 ",
    .implied_by = " bmi ",
    .needs = " bmi ",
},
{
    .name = "bmi2",
    .cpus = " alderlake arrowlake arrowlake-s arrowlake_s bdver4 broadwell cannonlake"
        " cascadelake clearwaterforest cooperlake core-avx2 core_4th_gen_avx"
        " core_4th_gen_avx_tsx core_5th_gen_avx core_5th_gen_avx_tsx diamondrapids"
        " emeraldrapids gracemont grandridge graniterapids graniterapids-d"
        " graniterapids_d haswell icelake-client icelake-server icelake_client"
        " icelake_server knl knm lunarlake meteorlake mic_avx512 novalake pantherlake"
        " raptorlake rocketlake sapphirerapids sierraforest skx skylake skylake-avx512"
        " skylake_avx512 tigerlake wildcatlake x86-64-v3 x86-64-v4 znver1 znver2"
        " znver3 znver4 znver5 ",
    .implied_by = " bmi2 ",
    .needs = " bmi2 ",
},
{
    .name = "cldemote",
    .cpus = " clearwaterforest diamondrapids emeraldrapids grandridge graniterapids"
        " graniterapids-d graniterapids_d sapphirerapids sierraforest ",
    .implied_by = " cldemote ",
    .needs = " cldemote ",
},
{
    .name = "clflushopt",
    .cpus = " alderlake arrowlake arrowlake-s arrowlake_s atom_sse4_2_movbe cannonlake"
        " cascadelake clearwaterforest cooperlake diamondrapids emeraldrapids goldmont"
        " goldmont-plus goldmont_plus gracemont grandridge graniterapids"
        " graniterapids-d graniterapids_d icelake-client icelake-server icelake_client"
        " icelake_server lunarlake meteorlake novalake pantherlake raptorlake"
        " rocketlake sapphirerapids sierraforest skx skylake skylake-avx512"
        " skylake_avx512 tigerlake tremont wildcatlake znver1 znver2 znver3 znver4"
        " znver5 ",
    .implied_by = " clflushopt ",
    .needs = " clflushopt ",
},
{
    .name = "clwb",
    .cpus = " alderlake arrowlake arrowlake-s arrowlake_s cascadelake clearwaterforest"
        " cooperlake diamondrapids emeraldrapids gracemont grandridge graniterapids"
        " graniterapids-d graniterapids_d icelake-server icelake_server lunarlake"
        " meteorlake novalake pantherlake raptorlake sapphirerapids sierraforest skx"
        " skylake-avx512 skylake_avx512 tigerlake tremont wildcatlake znver2 znver3"
        " znver4 znver5 ",
    .implied_by = " clwb ",
    .needs = " clwb ",
},
{
    .name = "clzero",
    .cpus = " znver1 znver2 znver3 znver4 znver5 ",
    .implied_by = " clzero ",
    .needs = " clzero ",
},
{
    .name = "crc32",
    .cpus = " alderlake arrowlake arrowlake-s arrowlake_s atom_sse4_2 atom_sse4_2_movbe"
        " bdver1 bdver2 bdver3 bdver4 broadwell btver2 cannonlake cascadelake"
        " clearwaterforest cooperlake core-avx-i core-avx2 core_2nd_gen_avx"
        " core_3rd_gen_avx core_4th_gen_avx core_4th_gen_avx_tsx core_5th_gen_avx"
        " core_5th_gen_avx_tsx core_aes_pclmulqdq core_i7_sse4_2 corei7 corei7-avx"
        " diamondrapids emeraldrapids goldmont goldmont-plus goldmont_plus gracemont"
        " grandridge graniterapids graniterapids-d graniterapids_d haswell"
        " icelake-client icelake-server icelake_client icelake_server ivybridge knl"
        " knm lunarlake meteorlake mic_avx512 nehalem novalake pantherlake raptorlake"
        " rocketlake sandybridge sapphirerapids sierraforest silvermont skx skylake"
        " skylake-avx512 skylake_avx512 slm tigerlake tremont westmere wildcatlake"
        " x86-64-v2 x86-64-v3 x86-64-v4 znver1 znver2 znver3 znver4 znver5 ",
    .implied_by = " crc32 ",
    .needs = " crc32 ",
},
{
    .name = "enqcmd",
    .cpus = " arrowlake arrowlake-s arrowlake_s clearwaterforest diamondrapids"
        " emeraldrapids grandridge graniterapids graniterapids-d graniterapids_d"
        " lunarlake novalake pantherlake sapphirerapids sierraforest wildcatlake ",
    .implied_by = " enqcmd ",
    .needs = " enqcmd ",
},
{
    .name = "f16c",
    .cpus = " alderlake arrowlake arrowlake-s arrowlake_s bdver2 bdver3 bdver4 broadwell"
        " btver2 cannonlake cascadelake clearwaterforest cooperlake core-avx-i"
        " core-avx2 core_3rd_gen_avx core_4th_gen_avx core_4th_gen_avx_tsx"
        " core_5th_gen_avx core_5th_gen_avx_tsx diamondrapids emeraldrapids gracemont"
        " grandridge graniterapids graniterapids-d graniterapids_d haswell"
        " icelake-client icelake-server icelake_client icelake_server ivybridge knl"
        " knm lunarlake meteorlake mic_avx512 novalake pantherlake raptorlake"
        " rocketlake sapphirerapids sierraforest skx skylake skylake-avx512"
        " skylake_avx512 tigerlake wildcatlake x86-64-v3 x86-64-v4 znver1 znver2"
        " znver3 znver4 znver5 ",
    .implied_by = " avx10.1 avx10.1-256 avx10.1-512 avx10.2 avx10.2-512 avx512bf16 avx512bitalg"
        " avx512bw avx512cd avx512dq avx512f avx512fp16 avx512ifma avx512vbmi"
        " avx512vbmi2 avx512vl avx512vnni avx512vp2intersect avx512vpopcntdq f16c ",
    .needs = " avx f16c sse sse2 sse3 sse4.1 sse4.2 ssse3 ",
},
{
    .name = "fma",
    .cpus = " alderlake arrowlake arrowlake-s arrowlake_s bdver2 bdver3 bdver4 broadwell"
        " cannonlake cascadelake clearwaterforest cooperlake core-avx2"
        " core_4th_gen_avx core_4th_gen_avx_tsx core_5th_gen_avx core_5th_gen_avx_tsx"
        " diamondrapids emeraldrapids gracemont grandridge graniterapids"
        " graniterapids-d graniterapids_d haswell icelake-client icelake-server"
        " icelake_client icelake_server knl knm lunarlake meteorlake mic_avx512"
        " novalake pantherlake raptorlake rocketlake sapphirerapids sierraforest skx"
        " skylake skylake-avx512 skylake_avx512 tigerlake wildcatlake x86-64-v3"
        " x86-64-v4 znver1 znver2 znver3 znver4 znver5 ",
    .implied_by = " avx10.1 avx10.1-256 avx10.1-512 avx10.2 avx10.2-512 avx512bf16 avx512bitalg"
        " avx512bw avx512cd avx512dq avx512f avx512fp16 avx512ifma avx512vbmi"
        " avx512vbmi2 avx512vl avx512vnni avx512vp2intersect avx512vpopcntdq fma ",
    .needs = " avx fma sse sse2 sse3 sse4.1 sse4.2 ssse3 ",
},
{
    .name = "fsgsbase",
    .cpus = " alderlake arrowlake arrowlake-s arrowlake_s atom_sse4_2_movbe bdver3 bdver4"
        " broadwell cannonlake cascadelake clearwaterforest cooperlake core-avx-i"
        " core-avx2 core_3rd_gen_avx core_4th_gen_avx core_4th_gen_avx_tsx"
        " core_5th_gen_avx core_5th_gen_avx_tsx diamondrapids emeraldrapids goldmont"
        " goldmont-plus goldmont_plus gracemont grandridge graniterapids"
        " graniterapids-d graniterapids_d haswell icelake-client icelake-server"
        " icelake_client icelake_server ivybridge knl knm lunarlake meteorlake"
        " mic_avx512 novalake pantherlake raptorlake rocketlake sapphirerapids"
        " sierraforest skx skylake skylake-avx512 skylake_avx512 tigerlake tremont"
        " wildcatlake znver1 znver2 znver3 znver4 znver5 ",
    .implied_by = " fsgsbase ",
    .needs = " fsgsbase ",
},
{
    .name = "fxsr",
    .cpus = " alderlake amdfam10 arrowlake arrowlake-s arrowlake_s athlon-4 athlon-fx"
        " athlon-mp athlon-xp athlon64 athlon64-sse3 atom atom_sse4_2"
        " atom_sse4_2_movbe barcelona bdver1 bdver2 bdver3 bdver4 bonnell broadwell"
        " btver1 btver2 c3-2 cannonlake cascadelake clearwaterforest cooperlake"
        " core-avx-i core-avx2 core2 core_2_duo_sse4_1 core_2_duo_ssse3"
        " core_2nd_gen_avx core_3rd_gen_avx core_4th_gen_avx core_4th_gen_avx_tsx"
        " core_5th_gen_avx core_5th_gen_avx_tsx core_aes_pclmulqdq core_i7_sse4_2"
        " corei7 corei7-avx diamondrapids emeraldrapids goldmont goldmont-plus"
        " goldmont_plus gracemont grandridge graniterapids graniterapids-d"
        " graniterapids_d haswell icelake-client icelake-server icelake_client"
        " icelake_server ivybridge k8 k8-sse3 knl knm lunarlake meteorlake mic_avx512"
        " nehalem nocona novalake opteron opteron-sse3 pantherlake penryn pentium-m"
        " pentium2 pentium3 pentium3m pentium4 pentium4m pentium_4 pentium_4_sse3"
        " pentium_ii pentium_iii pentium_iii_no_xmm_regs pentium_m prescott raptorlake"
        " rocketlake sandybridge sapphirerapids sierraforest silvermont skx skylake"
        " skylake-avx512 skylake_avx512 slm tigerlake tremont westmere wildcatlake"
        " x86-64 x86-64-v2 x86-64-v3 x86-64-v4 yonah znver1 znver2 znver3 znver4"
        " znver5 ",
    .implied_by = " fxsr ",
    .needs = " fxsr ",
},
{
    .name = "gfni",
    .cpus = " alderlake arrowlake arrowlake-s arrowlake_s clearwaterforest diamondrapids"
        " emeraldrapids gracemont grandridge graniterapids graniterapids-d"
        " graniterapids_d icelake-client icelake-server icelake_client icelake_server"
        " lunarlake meteorlake novalake pantherlake raptorlake rocketlake"
        " sapphirerapids sierraforest tigerlake tremont wildcatlake znver4 znver5 ",
    .implied_by = " gfni ",
    .needs = " gfni sse sse2 ",
},
{
    .name = "invpcid",
    .cpus = " alderlake arrowlake arrowlake-s arrowlake_s broadwell cannonlake cascadelake"
        " clearwaterforest cooperlake core-avx2 core_4th_gen_avx core_4th_gen_avx_tsx"
        " core_5th_gen_avx core_5th_gen_avx_tsx diamondrapids emeraldrapids gracemont"
        " grandridge graniterapids graniterapids-d graniterapids_d haswell"
        " icelake-client icelake-server icelake_client icelake_server lunarlake"
        " meteorlake novalake pantherlake raptorlake rocketlake sapphirerapids"
        " sierraforest skx skylake skylake-avx512 skylake_avx512 tigerlake wildcatlake"
        " znver3 znver4 znver5 ",
    .implied_by = " invpcid ",
    .needs = " invpcid ",
},
{
    .name = "movdir64b",
    .cpus = " alderlake arrowlake arrowlake-s arrowlake_s clearwaterforest diamondrapids"
        " emeraldrapids gracemont grandridge graniterapids graniterapids-d"
        " graniterapids_d lunarlake meteorlake novalake pantherlake raptorlake"
        " sapphirerapids sierraforest tigerlake wildcatlake znver5 ",
    .implied_by = " movdir64b ",
    .needs = " movdir64b ",
},
{
    .name = "movdiri",
    .cpus = " alderlake arrowlake arrowlake-s arrowlake_s clearwaterforest diamondrapids"
        " emeraldrapids gracemont grandridge graniterapids graniterapids-d"
        " graniterapids_d lunarlake meteorlake novalake pantherlake raptorlake"
        " sapphirerapids sierraforest tigerlake wildcatlake znver5 ",
    .implied_by = " movdiri ",
    .needs = " movdiri ",
},
{
    .name = "mwaitx",
    .cpus = " bdver4 znver1 znver2 znver3 znver4 znver5 ",
    .implied_by = " mwaitx ",
    .needs = " mwaitx ",
},
{
    .name = "pclmul",
    .cpus = " alderlake arrowlake arrowlake-s arrowlake_s atom_sse4_2 atom_sse4_2_movbe"
        " bdver1 bdver2 bdver3 bdver4 broadwell btver2 cannonlake cascadelake"
        " clearwaterforest cooperlake core-avx-i core-avx2 core_2nd_gen_avx"
        " core_3rd_gen_avx core_4th_gen_avx core_4th_gen_avx_tsx core_5th_gen_avx"
        " core_5th_gen_avx_tsx core_aes_pclmulqdq corei7-avx diamondrapids"
        " emeraldrapids goldmont goldmont-plus goldmont_plus gracemont grandridge"
        " graniterapids graniterapids-d graniterapids_d haswell icelake-client"
        " icelake-server icelake_client icelake_server ivybridge knl knm lunarlake"
        " meteorlake mic_avx512 novalake pantherlake raptorlake rocketlake sandybridge"
        " sapphirerapids sierraforest silvermont skx skylake skylake-avx512"
        " skylake_avx512 slm tigerlake tremont westmere wildcatlake znver1 znver2"
        " znver3 znver4 znver5 ",
    .implied_by = " avx10.1-256 pclmul vpclmulqdq ",
    .needs = " pclmul sse sse2 ",
},
{
    .name = "pku",
    .cpus = " alderlake arrowlake arrowlake-s arrowlake_s cannonlake cascadelake"
        " clearwaterforest cooperlake diamondrapids emeraldrapids gracemont grandridge"
        " graniterapids graniterapids-d graniterapids_d icelake-client icelake-server"
        " icelake_client icelake_server lunarlake meteorlake novalake pantherlake"
        " raptorlake rocketlake sapphirerapids sierraforest skx skylake-avx512"
        " skylake_avx512 tigerlake wildcatlake znver3 znver4 znver5 ",
    .implied_by = " pku ",
    .needs = " pku ",
},
{
    .name = "ptwrite",
    .cpus = " alderlake arrowlake arrowlake-s arrowlake_s clearwaterforest diamondrapids"
        " emeraldrapids goldmont-plus goldmont_plus gracemont grandridge graniterapids"
        " graniterapids-d graniterapids_d lunarlake meteorlake novalake pantherlake"
        " raptorlake sapphirerapids sierraforest tremont wildcatlake ",
    .implied_by = " ptwrite ",
    .needs = " ptwrite ",
},
{
    .name = "rdpid",
    .cpus = " alderlake arrowlake arrowlake-s arrowlake_s clearwaterforest diamondrapids"
        " emeraldrapids goldmont-plus goldmont_plus gracemont grandridge graniterapids"
        " graniterapids-d graniterapids_d icelake-client icelake-server icelake_client"
        " icelake_server lunarlake meteorlake novalake pantherlake raptorlake"
        " rocketlake sapphirerapids sierraforest tigerlake tremont wildcatlake znver2"
        " znver3 znver4 znver5 ",
    .implied_by = " rdpid ",
    .needs = " rdpid ",
},
{
    .name = "rdpru",
    .cpus = " znver2 znver3 znver4 znver5 ",
    .implied_by = " rdpru ",
    .needs = " rdpru ",
},
{
    .name = "rdrnd",
    .cpus = " alderlake arrowlake arrowlake-s arrowlake_s atom_sse4_2 atom_sse4_2_movbe"
        " bdver4 broadwell cannonlake cascadelake clearwaterforest cooperlake"
        " core-avx-i core-avx2 core_3rd_gen_avx core_4th_gen_avx core_4th_gen_avx_tsx"
        " core_5th_gen_avx core_5th_gen_avx_tsx diamondrapids emeraldrapids goldmont"
        " goldmont-plus goldmont_plus gracemont grandridge graniterapids"
        " graniterapids-d graniterapids_d haswell icelake-client icelake-server"
        " icelake_client icelake_server ivybridge knl knm lunarlake meteorlake"
        " mic_avx512 novalake pantherlake raptorlake rocketlake sapphirerapids"
        " sierraforest silvermont skx skylake skylake-avx512 skylake_avx512 slm"
        " tigerlake tremont wildcatlake znver1 znver2 znver3 znver4 znver5 ",
    .implied_by = " rdrnd ",
    .needs = " rdrnd ",
},
{
    .name = "rdseed",
    .cpus = " alderlake arrowlake arrowlake-s arrowlake_s atom_sse4_2_movbe broadwell"
        " cannonlake cascadelake clearwaterforest cooperlake core_5th_gen_avx"
        " core_5th_gen_avx_tsx diamondrapids emeraldrapids goldmont goldmont-plus"
        " goldmont_plus gracemont grandridge graniterapids graniterapids-d"
        " graniterapids_d icelake-client icelake-server icelake_client icelake_server"
        " knl knm lunarlake meteorlake mic_avx512 novalake pantherlake raptorlake"
        " rocketlake sapphirerapids sierraforest skx skylake skylake-avx512"
        " skylake_avx512 tigerlake tremont wildcatlake znver1 znver2 znver3 znver4"
        " znver5 ",
    .implied_by = " rdseed ",
    .needs = " rdseed ",
},
{
    .name = "rtm",
    .cpus = " ",
    .implied_by = " rtm ",
    .needs = " rtm ",
},
{
    .name = "serialize",
    .cpus = " alderlake arrowlake arrowlake-s arrowlake_s clearwaterforest diamondrapids"
        " emeraldrapids gracemont grandridge graniterapids graniterapids-d"
        " graniterapids_d lunarlake meteorlake novalake pantherlake raptorlake"
        " sapphirerapids sierraforest wildcatlake ",
    .implied_by = " serialize ",
    .needs = " serialize ",
},
{
    .name = "sha",
    .cpus = " alderlake arrowlake arrowlake-s arrowlake_s atom_sse4_2_movbe cannonlake"
        " clearwaterforest diamondrapids emeraldrapids goldmont goldmont-plus"
        " goldmont_plus gracemont grandridge graniterapids graniterapids-d"
        " graniterapids_d icelake-client icelake-server icelake_client icelake_server"
        " lunarlake meteorlake novalake pantherlake raptorlake rocketlake"
        " sapphirerapids sierraforest tigerlake tremont wildcatlake znver1 znver2"
        " znver3 znver4 znver5 ",
    .implied_by = " sha ",
    .needs = " sha sse sse2 ",
},
{
    .name = "sha512",
    .cpus = " arrowlake-s arrowlake_s clearwaterforest diamondrapids lunarlake novalake"
        " pantherlake wildcatlake ",
    .implied_by = " sha512 ",
    .needs = " avx avx2 sha512 sse sse2 sse3 sse4.1 sse4.2 ssse3 ",
},
{
    .name = "shstk",
    .cpus = " alderlake arrowlake arrowlake-s arrowlake_s clearwaterforest diamondrapids"
        " emeraldrapids gracemont grandridge graniterapids graniterapids-d"
        " graniterapids_d lunarlake meteorlake novalake pantherlake raptorlake"
        " sapphirerapids sierraforest tigerlake wildcatlake znver4 znver5 ",
    .implied_by = " shstk ",
    .needs = " shstk ",
},
{
    .name = "sm3",
    .cpus = " arrowlake-s arrowlake_s clearwaterforest diamondrapids lunarlake novalake"
        " pantherlake wildcatlake ",
    .implied_by = " sm3 ",
    .needs = " avx sm3 sse sse2 sse3 sse4.1 sse4.2 ssse3 ",
},
{
    .name = "sm4",
    .cpus = " arrowlake-s arrowlake_s clearwaterforest diamondrapids lunarlake novalake"
        " pantherlake wildcatlake ",
    .implied_by = " sm4 ",
    .needs = " avx avx2 sm4 sse sse2 sse3 sse4.1 sse4.2 ssse3 ",
},
{
    .name = "sse",
    .cpus = " alderlake amdfam10 arrowlake arrowlake-s arrowlake_s athlon-4 athlon-fx"
        " athlon-mp athlon-xp athlon64 athlon64-sse3 atom atom_sse4_2"
        " atom_sse4_2_movbe barcelona bdver1 bdver2 bdver3 bdver4 bonnell broadwell"
        " btver1 btver2 c3-2 cannonlake cascadelake clearwaterforest cooperlake"
        " core-avx-i core-avx2 core2 core_2_duo_sse4_1 core_2_duo_ssse3"
        " core_2nd_gen_avx core_3rd_gen_avx core_4th_gen_avx core_4th_gen_avx_tsx"
        " core_5th_gen_avx core_5th_gen_avx_tsx core_aes_pclmulqdq core_i7_sse4_2"
        " corei7 corei7-avx diamondrapids emeraldrapids goldmont goldmont-plus"
        " goldmont_plus gracemont grandridge graniterapids graniterapids-d"
        " graniterapids_d haswell icelake-client icelake-server icelake_client"
        " icelake_server ivybridge k8 k8-sse3 knl knm lunarlake meteorlake mic_avx512"
        " nehalem nocona novalake opteron opteron-sse3 pantherlake penryn pentium-m"
        " pentium3 pentium3m pentium4 pentium4m pentium_4 pentium_4_sse3 pentium_iii"
        " pentium_iii_no_xmm_regs pentium_m prescott raptorlake rocketlake sandybridge"
        " sapphirerapids sierraforest silvermont skx skylake skylake-avx512"
        " skylake_avx512 slm tigerlake tremont westmere wildcatlake x86-64 x86-64-v2"
        " x86-64-v3 x86-64-v4 yonah znver1 znver2 znver3 znver4 znver5 ",
    .implied_by = " aes avx avx10.1 avx10.1-256 avx10.1-512 avx10.2 avx10.2-512 avx2 avx512bf16"
        " avx512bitalg avx512bw avx512cd avx512dq avx512f avx512fp16 avx512ifma"
        " avx512vbmi avx512vbmi2 avx512vl avx512vnni avx512vp2intersect"
        " avx512vpopcntdq avxifma avxneconvert avxvnni avxvnniint16 avxvnniint8 f16c"
        " fma fma4 gfni kl pclmul sha sha512 sm3 sm4 sse sse2 sse3 sse4.1 sse4.2 sse4a"
        " ssse3 vaes vpclmulqdq widekl xop ",
    .needs = " sse ",
},
{
    .name = "sse2",
    .cpus = " alderlake amdfam10 arrowlake arrowlake-s arrowlake_s athlon-fx athlon64"
        " athlon64-sse3 atom atom_sse4_2 atom_sse4_2_movbe barcelona bdver1 bdver2"
        " bdver3 bdver4 bonnell broadwell btver1 btver2 cannonlake cascadelake"
        " clearwaterforest cooperlake core-avx-i core-avx2 core2 core_2_duo_sse4_1"
        " core_2_duo_ssse3 core_2nd_gen_avx core_3rd_gen_avx core_4th_gen_avx"
        " core_4th_gen_avx_tsx core_5th_gen_avx core_5th_gen_avx_tsx"
        " core_aes_pclmulqdq core_i7_sse4_2 corei7 corei7-avx diamondrapids"
        " emeraldrapids goldmont goldmont-plus goldmont_plus gracemont grandridge"
        " graniterapids graniterapids-d graniterapids_d haswell icelake-client"
        " icelake-server icelake_client icelake_server ivybridge k8 k8-sse3 knl knm"
        " lunarlake meteorlake mic_avx512 nehalem nocona novalake opteron opteron-sse3"
        " pantherlake penryn pentium-m pentium4 pentium4m pentium_4 pentium_4_sse3"
        " pentium_m prescott raptorlake rocketlake sandybridge sapphirerapids"
        " sierraforest silvermont skx skylake skylake-avx512 skylake_avx512 slm"
        " tigerlake tremont westmere wildcatlake x86-64 x86-64-v2 x86-64-v3 x86-64-v4"
        " yonah znver1 znver2 znver3 znver4 znver5 ",
    .implied_by = " aes avx avx10.1 avx10.1-256 avx10.1-512 avx10.2 avx10.2-512 avx2 avx512bf16"
        " avx512bitalg avx512bw avx512cd avx512dq avx512f avx512fp16 avx512ifma"
        " avx512vbmi avx512vbmi2 avx512vl avx512vnni avx512vp2intersect"
        " avx512vpopcntdq avxifma avxneconvert avxvnni avxvnniint16 avxvnniint8 f16c"
        " fma fma4 gfni kl pclmul sha sha512 sm3 sm4 sse2 sse3 sse4.1 sse4.2 sse4a"
        " ssse3 vaes vpclmulqdq widekl xop ",
    .needs = " sse sse2 ",
},
{
    .name = "sse3",
    .cpus = " alderlake amdfam10 arrowlake arrowlake-s arrowlake_s athlon64-sse3 atom"
        " atom_sse4_2 atom_sse4_2_movbe barcelona bdver1 bdver2 bdver3 bdver4 bonnell"
        " broadwell btver1 btver2 cannonlake cascadelake clearwaterforest cooperlake"
        " core-avx-i core-avx2 core2 core_2_duo_sse4_1 core_2_duo_ssse3"
        " core_2nd_gen_avx core_3rd_gen_avx core_4th_gen_avx core_4th_gen_avx_tsx"
        " core_5th_gen_avx core_5th_gen_avx_tsx core_aes_pclmulqdq core_i7_sse4_2"
        " corei7 corei7-avx diamondrapids emeraldrapids goldmont goldmont-plus"
        " goldmont_plus gracemont grandridge graniterapids graniterapids-d"
        " graniterapids_d haswell icelake-client icelake-server icelake_client"
        " icelake_server ivybridge k8-sse3 knl knm lunarlake meteorlake mic_avx512"
        " nehalem nocona novalake opteron-sse3 pantherlake penryn pentium_4_sse3"
        " prescott raptorlake rocketlake sandybridge sapphirerapids sierraforest"
        " silvermont skx skylake skylake-avx512 skylake_avx512 slm tigerlake tremont"
        " westmere wildcatlake x86-64-v2 x86-64-v3 x86-64-v4 yonah znver1 znver2"
        " znver3 znver4 znver5 ",
    .implied_by = " avx avx10.1 avx10.1-256 avx10.1-512 avx10.2 avx10.2-512 avx2 avx512bf16"
        " avx512bitalg avx512bw avx512cd avx512dq avx512f avx512fp16 avx512ifma"
        " avx512vbmi avx512vbmi2 avx512vl avx512vnni avx512vp2intersect"
        " avx512vpopcntdq avxifma avxneconvert avxvnni avxvnniint16 avxvnniint8 f16c"
        " fma fma4 sha512 sm3 sm4 sse3 sse4.1 sse4.2 sse4a ssse3 vaes vpclmulqdq xop ",
    .needs = " sse sse2 sse3 ",
},
{
    .name = "sse4.1",
    .cpus = " alderlake arrowlake arrowlake-s arrowlake_s atom_sse4_2 atom_sse4_2_movbe"
        " bdver1 bdver2 bdver3 bdver4 broadwell btver2 cannonlake cascadelake"
        " clearwaterforest cooperlake core-avx-i core-avx2 core_2_duo_sse4_1"
        " core_2nd_gen_avx core_3rd_gen_avx core_4th_gen_avx core_4th_gen_avx_tsx"
        " core_5th_gen_avx core_5th_gen_avx_tsx core_aes_pclmulqdq core_i7_sse4_2"
        " corei7 corei7-avx diamondrapids emeraldrapids goldmont goldmont-plus"
        " goldmont_plus gracemont grandridge graniterapids graniterapids-d"
        " graniterapids_d haswell icelake-client icelake-server icelake_client"
        " icelake_server ivybridge knl knm lunarlake meteorlake mic_avx512 nehalem"
        " novalake pantherlake penryn raptorlake rocketlake sandybridge sapphirerapids"
        " sierraforest silvermont skx skylake skylake-avx512 skylake_avx512 slm"
        " tigerlake tremont westmere wildcatlake x86-64-v2 x86-64-v3 x86-64-v4 znver1"
        " znver2 znver3 znver4 znver5 ",
    .implied_by = " avx avx10.1 avx10.1-256 avx10.1-512 avx10.2 avx10.2-512 avx2 avx512bf16"
        " avx512bitalg avx512bw avx512cd avx512dq avx512f avx512fp16 avx512ifma"
        " avx512vbmi avx512vbmi2 avx512vl avx512vnni avx512vp2intersect"
        " avx512vpopcntdq avxifma avxneconvert avxvnni avxvnniint16 avxvnniint8 f16c"
        " fma fma4 sha512 sm3 sm4 sse4.1 sse4.2 vaes vpclmulqdq xop ",
    .needs = " sse sse2 sse3 sse4.1 ssse3 ",
},
{
    .name = "sse4.2",
    .cpus = " alderlake arrowlake arrowlake-s arrowlake_s atom_sse4_2 atom_sse4_2_movbe"
        " bdver1 bdver2 bdver3 bdver4 broadwell btver2 cannonlake cascadelake"
        " clearwaterforest cooperlake core-avx-i core-avx2 core_2nd_gen_avx"
        " core_3rd_gen_avx core_4th_gen_avx core_4th_gen_avx_tsx core_5th_gen_avx"
        " core_5th_gen_avx_tsx core_aes_pclmulqdq core_i7_sse4_2 corei7 corei7-avx"
        " diamondrapids emeraldrapids goldmont goldmont-plus goldmont_plus gracemont"
        " grandridge graniterapids graniterapids-d graniterapids_d haswell"
        " icelake-client icelake-server icelake_client icelake_server ivybridge knl"
        " knm lunarlake meteorlake mic_avx512 nehalem novalake pantherlake raptorlake"
        " rocketlake sandybridge sapphirerapids sierraforest silvermont skx skylake"
        " skylake-avx512 skylake_avx512 slm tigerlake tremont westmere wildcatlake"
        " x86-64-v2 x86-64-v3 x86-64-v4 znver1 znver2 znver3 znver4 znver5 ",
    .implied_by = " avx avx10.1 avx10.1-256 avx10.1-512 avx10.2 avx10.2-512 avx2 avx512bf16"
        " avx512bitalg avx512bw avx512cd avx512dq avx512f avx512fp16 avx512ifma"
        " avx512vbmi avx512vbmi2 avx512vl avx512vnni avx512vp2intersect"
        " avx512vpopcntdq avxifma avxneconvert avxvnni avxvnniint16 avxvnniint8 f16c"
        " fma fma4 sha512 sm3 sm4 sse4.2 vaes vpclmulqdq xop ",
    .needs = " sse sse2 sse3 sse4.1 sse4.2 ssse3 ",
},
{
    .name = "sse4a",
    .cpus = " amdfam10 barcelona bdver1 bdver2 bdver3 bdver4 btver1 btver2 znver1 znver2"
        " znver3 znver4 znver5 ",
    .implied_by = " fma4 sse4a xop ",
    .needs = " sse sse2 sse3 sse4a ",
},
{
    .name = "ssse3",
    .cpus = " alderlake arrowlake arrowlake-s arrowlake_s atom atom_sse4_2"
        " atom_sse4_2_movbe bdver1 bdver2 bdver3 bdver4 bonnell broadwell btver1"
        " btver2 cannonlake cascadelake clearwaterforest cooperlake core-avx-i"
        " core-avx2 core2 core_2_duo_sse4_1 core_2_duo_ssse3 core_2nd_gen_avx"
        " core_3rd_gen_avx core_4th_gen_avx core_4th_gen_avx_tsx core_5th_gen_avx"
        " core_5th_gen_avx_tsx core_aes_pclmulqdq core_i7_sse4_2 corei7 corei7-avx"
        " diamondrapids emeraldrapids goldmont goldmont-plus goldmont_plus gracemont"
        " grandridge graniterapids graniterapids-d graniterapids_d haswell"
        " icelake-client icelake-server icelake_client icelake_server ivybridge knl"
        " knm lunarlake meteorlake mic_avx512 nehalem novalake pantherlake penryn"
        " raptorlake rocketlake sandybridge sapphirerapids sierraforest silvermont skx"
        " skylake skylake-avx512 skylake_avx512 slm tigerlake tremont westmere"
        " wildcatlake x86-64-v2 x86-64-v3 x86-64-v4 znver1 znver2 znver3 znver4 znver5 ",
    .implied_by = " avx avx10.1 avx10.1-256 avx10.1-512 avx10.2 avx10.2-512 avx2 avx512bf16"
        " avx512bitalg avx512bw avx512cd avx512dq avx512f avx512fp16 avx512ifma"
        " avx512vbmi avx512vbmi2 avx512vl avx512vnni avx512vp2intersect"
        " avx512vpopcntdq avxifma avxneconvert avxvnni avxvnniint16 avxvnniint8 f16c"
        " fma fma4 sha512 sm3 sm4 sse4.1 sse4.2 ssse3 vaes vpclmulqdq xop ",
    .needs = " sse sse2 sse3 ssse3 ",
},
{
    .name = "tbm",
    .cpus = " bdver2 bdver3 bdver4 ",
    .implied_by = " tbm ",
    .needs = " tbm ",
},
{
    .name = "tsxldtrk",
    .cpus = " diamondrapids emeraldrapids graniterapids graniterapids-d graniterapids_d"
        " sapphirerapids ",
    .implied_by = " tsxldtrk ",
    .needs = " tsxldtrk ",
},
{
    .name = "uintr",
    .cpus = " arrowlake arrowlake-s arrowlake_s clearwaterforest diamondrapids"
        " emeraldrapids grandridge graniterapids graniterapids-d graniterapids_d"
        " lunarlake novalake pantherlake sapphirerapids sierraforest wildcatlake ",
    .implied_by = " uintr ",
    .needs = " uintr ",
},
{
    .name = "vaes",
    .cpus = " alderlake arrowlake arrowlake-s arrowlake_s clearwaterforest diamondrapids"
        " emeraldrapids gracemont grandridge graniterapids graniterapids-d"
        " graniterapids_d icelake-client icelake-server icelake_client icelake_server"
        " lunarlake meteorlake novalake pantherlake raptorlake rocketlake"
        " sapphirerapids sierraforest tigerlake wildcatlake znver3 znver4 znver5 ",
    .implied_by = " avx10.1-256 vaes ",
    .needs = " aes avx avx2 sse sse2 sse3 sse4.1 sse4.2 ssse3 vaes ",
},
{
    .name = "vpclmulqdq",
    .cpus = " alderlake arrowlake arrowlake-s arrowlake_s clearwaterforest diamondrapids"
        " emeraldrapids gracemont grandridge graniterapids graniterapids-d"
        " graniterapids_d icelake-client icelake-server icelake_client icelake_server"
        " lunarlake meteorlake novalake pantherlake raptorlake rocketlake"
        " sapphirerapids sierraforest tigerlake wildcatlake znver3 znver4 znver5 ",
    .implied_by = " avx10.1-256 vpclmulqdq ",
    .needs = " avx pclmul sse sse2 sse3 sse4.1 sse4.2 ssse3 vpclmulqdq ",
},
{
    .name = "waitpkg",
    .cpus = " alderlake arrowlake arrowlake-s arrowlake_s clearwaterforest diamondrapids"
        " emeraldrapids gracemont grandridge graniterapids graniterapids-d"
        " graniterapids_d lunarlake meteorlake novalake pantherlake raptorlake"
        " sapphirerapids sierraforest wildcatlake ",
    .implied_by = " waitpkg ",
    .needs = " waitpkg ",
},
{
    .name = "wbnoinvd",
    .cpus = " diamondrapids emeraldrapids graniterapids graniterapids-d graniterapids_d"
        " icelake-server icelake_server sapphirerapids znver2 znver3 znver4 znver5 ",
    .implied_by = " wbnoinvd ",
    .needs = " wbnoinvd ",
},
{
    .name = "xop",
    .cpus = " bdver1 bdver2 bdver3 bdver4 ",
    .implied_by = " xop ",
    .needs = " avx fma4 sse sse2 sse3 sse4.1 sse4.2 sse4a ssse3 xop ",
},
{
    .name = "xsave",
    .cpus = " alderlake arrowlake arrowlake-s arrowlake_s atom_sse4_2_movbe bdver1 bdver2"
        " bdver3 bdver4 broadwell btver2 cannonlake cascadelake clearwaterforest"
        " cooperlake core-avx-i core-avx2 core_2nd_gen_avx core_3rd_gen_avx"
        " core_4th_gen_avx core_4th_gen_avx_tsx core_5th_gen_avx core_5th_gen_avx_tsx"
        " corei7-avx diamondrapids emeraldrapids goldmont goldmont-plus goldmont_plus"
        " gracemont grandridge graniterapids graniterapids-d graniterapids_d haswell"
        " icelake-client icelake-server icelake_client icelake_server ivybridge knl"
        " knm lunarlake meteorlake mic_avx512 novalake pantherlake raptorlake"
        " rocketlake sandybridge sapphirerapids sierraforest skx skylake"
        " skylake-avx512 skylake_avx512 tigerlake tremont wildcatlake x86-64-v3"
        " x86-64-v4 znver1 znver2 znver3 znver4 znver5 ",
    .implied_by = " xsave xsavec xsaveopt xsaves ",
    .needs = " xsave ",
},
{
    .name = "xsavec",
    .cpus = " alderlake arrowlake arrowlake-s arrowlake_s atom_sse4_2_movbe cannonlake"
        " cascadelake clearwaterforest cooperlake diamondrapids emeraldrapids goldmont"
        " goldmont-plus goldmont_plus gracemont grandridge graniterapids"
        " graniterapids-d graniterapids_d icelake-client icelake-server icelake_client"
        " icelake_server lunarlake meteorlake novalake pantherlake raptorlake"
        " rocketlake sapphirerapids sierraforest skx skylake skylake-avx512"
        " skylake_avx512 tigerlake tremont wildcatlake znver1 znver2 znver3 znver4"
        " znver5 ",
    .implied_by = " xsavec ",
    .needs = " xsave xsavec ",
},
{
    .name = "xsaveopt",
    .cpus = " alderlake arrowlake arrowlake-s arrowlake_s atom_sse4_2_movbe bdver3 bdver4"
        " broadwell btver2 cannonlake cascadelake clearwaterforest cooperlake"
        " core-avx-i core-avx2 core_2nd_gen_avx core_3rd_gen_avx core_4th_gen_avx"
        " core_4th_gen_avx_tsx core_5th_gen_avx core_5th_gen_avx_tsx corei7-avx"
        " diamondrapids emeraldrapids goldmont goldmont-plus goldmont_plus gracemont"
        " grandridge graniterapids graniterapids-d graniterapids_d haswell"
        " icelake-client icelake-server icelake_client icelake_server ivybridge knl"
        " knm lunarlake meteorlake mic_avx512 novalake pantherlake raptorlake"
        " rocketlake sandybridge sapphirerapids sierraforest skx skylake"
        " skylake-avx512 skylake_avx512 tigerlake tremont wildcatlake znver1 znver2"
        " znver3 znver4 znver5 ",
    .implied_by = " xsaveopt ",
    .needs = " xsave xsaveopt ",
},
{
    .name = "xsaves",
    .cpus = " alderlake arrowlake arrowlake-s arrowlake_s atom_sse4_2_movbe cannonlake"
        " cascadelake clearwaterforest cooperlake diamondrapids emeraldrapids goldmont"
        " goldmont-plus goldmont_plus gracemont grandridge graniterapids"
        " graniterapids-d graniterapids_d icelake-client icelake-server icelake_client"
        " icelake_server lunarlake meteorlake novalake pantherlake raptorlake"
        " rocketlake sapphirerapids sierraforest skx skylake skylake-avx512"
        " skylake_avx512 tigerlake tremont wildcatlake znver1 znver2 znver3 znver4"
        " znver5 ",
    .implied_by = " xsaves ",
    .needs = " xsave xsaves ",
},
{0}};

static const Fact aarch64_facts[] = {
{
    .name = "aes",
    .cpus = " a64fx ampere1 ampere1a ampere1b ampere1c apple-a10 apple-a11 apple-a12"
        " apple-a13 apple-a14 apple-a15 apple-a16 apple-a17 apple-a7 apple-m4 apple-m5"
        " carmel cortex-a34 cortex-a35 cortex-a53 cortex-a55 cortex-a57 cortex-a65"
        " cortex-a65ae cortex-a72 cortex-a73 cortex-a75 cortex-a76 cortex-a76ae"
        " cortex-a77 cortex-a78 cortex-a78ae cortex-a78c cortex-x1 cortex-x1c"
        " exynos-m3 exynos-m4 exynos-m5 falkor fujitsu-monaka gb10 grace kryo"
        " neoverse-512tvb neoverse-e1 neoverse-n1 neoverse-v1 olympus oryon-1 saphira"
        " thunderx thunderx2t99 thunderx3t110 thunderxt81 thunderxt83 thunderxt88"
        " tsv110 ",
    .implied_by = " aes crypto oryon-1 ssve-aes sve-aes sve2-aes ",
    .needs = " aes fp-armv8 neon ",
},
{
    .name = "complxnum",
    .cpus = " a64fx ampere1 ampere1a ampere1b ampere1c apple-a12 apple-a13 apple-a14"
        " apple-a15 apple-a16 apple-a17 apple-m4 apple-m5 c1-nano c1-premium c1-pro"
        " c1-ultra cortex-a320 cortex-a510 cortex-a520 cortex-a520ae cortex-a710"
        " cortex-a715 cortex-a720 cortex-a720ae cortex-a725 cortex-r82 cortex-r82ae"
        " cortex-x2 cortex-x3 cortex-x4 cortex-x925 fujitsu-monaka gb10 grace"
        " neoverse-512tvb neoverse-n2 neoverse-n3 neoverse-v1 neoverse-v2 neoverse-v3"
        " neoverse-v3ae olympus oryon-1 saphira thunderx3t110 tsv110 ",
    .implied_by = " complxnum oryon-1 v8.3a v8.4a v8.5a v8.6a v8.7a v8.8a v8.9a v9.1a v9.2a"
        " v9.3a v9.4a v9.5a v9.6a v9.7a v9a ",
    .needs = " complxnum fp-armv8 neon ",
},
{
    .name = "crc",
    .cpus = " a64fx ampere1 ampere1a ampere1b ampere1c apple-a10 apple-a11 apple-a12"
        " apple-a13 apple-a14 apple-a15 apple-a16 apple-a17 apple-m4 apple-m5 c1-nano"
        " c1-premium c1-pro c1-ultra carmel cortex-a320 cortex-a34 cortex-a35"
        " cortex-a510 cortex-a520 cortex-a520ae cortex-a53 cortex-a55 cortex-a57"
        " cortex-a65 cortex-a65ae cortex-a710 cortex-a715 cortex-a72 cortex-a720"
        " cortex-a720ae cortex-a725 cortex-a73 cortex-a75 cortex-a76 cortex-a76ae"
        " cortex-a77 cortex-a78 cortex-a78ae cortex-a78c cortex-r82 cortex-r82ae"
        " cortex-x1 cortex-x1c cortex-x2 cortex-x3 cortex-x4 cortex-x925 exynos-m3"
        " exynos-m4 exynos-m5 falkor fujitsu-monaka gb10 grace kryo neoverse-512tvb"
        " neoverse-e1 neoverse-n1 neoverse-n2 neoverse-n3 neoverse-v1 neoverse-v2"
        " neoverse-v3 neoverse-v3ae olympus oryon-1 saphira thunderx thunderx2t99"
        " thunderx3t110 thunderxt81 thunderxt83 thunderxt88 tsv110 ",
    .implied_by = " crc oryon-1 v8.1a v8.2a v8.3a v8.4a v8.5a v8.6a v8.7a v8.8a v8.9a v8r v9.1a"
        " v9.2a v9.3a v9.4a v9.5a v9.6a v9.7a v9a ",
    .needs = " crc ",
},
{
    .name = "dotprod",
    .cpus = " ampere1 ampere1a ampere1b ampere1c apple-a13 apple-a14 apple-a15 apple-a16"
        " apple-a17 apple-m4 apple-m5 c1-nano c1-premium c1-pro c1-ultra cortex-a320"
        " cortex-a510 cortex-a520 cortex-a520ae cortex-a55 cortex-a65 cortex-a65ae"
        " cortex-a710 cortex-a715 cortex-a720 cortex-a720ae cortex-a725 cortex-a75"
        " cortex-a76 cortex-a76ae cortex-a77 cortex-a78 cortex-a78ae cortex-a78c"
        " cortex-r82 cortex-r82ae cortex-x1 cortex-x1c cortex-x2 cortex-x3 cortex-x4"
        " cortex-x925 exynos-m4 exynos-m5 fujitsu-monaka gb10 grace neoverse-512tvb"
        " neoverse-e1 neoverse-n1 neoverse-n2 neoverse-n3 neoverse-v1 neoverse-v2"
        " neoverse-v3 neoverse-v3ae olympus oryon-1 saphira tsv110 ",
    .implied_by = " dotprod oryon-1 v8.4a v8.5a v8.6a v8.7a v8.8a v8.9a v9.1a v9.2a v9.3a v9.4a"
        " v9.5a v9.6a v9.7a v9a ",
    .needs = " dotprod fp-armv8 neon ",
},
{
    .name = "fp16fml",
    .cpus = " ampere1c apple-a13 apple-a14 apple-a15 apple-a16 apple-a17 apple-m4 apple-m5"
        " c1-nano c1-premium c1-pro c1-ultra cortex-a320 cortex-a510 cortex-a520"
        " cortex-a520ae cortex-a710 cortex-a715 cortex-a720 cortex-a720ae cortex-a725"
        " cortex-r82 cortex-r82ae cortex-x2 cortex-x3 cortex-x4 cortex-x925"
        " fujitsu-monaka gb10 grace neoverse-512tvb neoverse-n2 neoverse-n3"
        " neoverse-v1 neoverse-v2 neoverse-v3 neoverse-v3ae olympus tsv110 ",
    .implied_by = " fp16fml oryon-1 ",
    .needs = " fp-armv8 fp16fml fullfp16 neon ",
},
{
    .name = "fptoint",
    .cpus = " ampere1 ampere1a ampere1b ampere1c apple-a14 apple-a15 apple-a16 apple-a17"
        " apple-m4 apple-m5 c1-nano c1-premium c1-pro c1-ultra cortex-a320 cortex-a510"
        " cortex-a520 cortex-a520ae cortex-a710 cortex-a715 cortex-a720 cortex-a720ae"
        " cortex-a725 cortex-x2 cortex-x3 cortex-x4 cortex-x925 fujitsu-monaka gb10"
        " grace neoverse-n2 neoverse-n3 neoverse-v2 neoverse-v3 neoverse-v3ae olympus"
        " oryon-1 ",
    .implied_by = " fptoint oryon-1 v8.5a v8.6a v8.7a v8.8a v8.9a v9.1a v9.2a v9.3a v9.4a v9.5a"
        " v9.6a v9.7a v9a ",
    .needs = " fp-armv8 fptoint ",
},
{
    .name = "i8mm",
    .cpus = " ampere1 ampere1a ampere1b ampere1c apple-a15 apple-a16 apple-a17 apple-m4"
        " apple-m5 c1-nano c1-premium c1-pro c1-ultra cortex-a320 cortex-a510"
        " cortex-a520 cortex-a520ae cortex-a710 cortex-a715 cortex-a720 cortex-a720ae"
        " cortex-a725 cortex-x2 cortex-x3 cortex-x4 cortex-x925 fujitsu-monaka gb10"
        " grace neoverse-512tvb neoverse-n2 neoverse-n3 neoverse-v1 neoverse-v2"
        " neoverse-v3 neoverse-v3ae olympus oryon-1 ",
    .implied_by = " i8mm oryon-1 v8.6a v8.7a v8.8a v8.9a v9.1a v9.2a v9.3a v9.4a v9.5a v9.6a"
        " v9.7a ",
    .needs = " fp-armv8 i8mm neon ",
},
{
    .name = "jsconv",
    .cpus = " ampere1 ampere1a ampere1b ampere1c apple-a12 apple-a13 apple-a14 apple-a15"
        " apple-a16 apple-a17 apple-m4 apple-m5 c1-nano c1-premium c1-pro c1-ultra"
        " cortex-a320 cortex-a510 cortex-a520 cortex-a520ae cortex-a710 cortex-a715"
        " cortex-a720 cortex-a720ae cortex-a725 cortex-r82 cortex-r82ae cortex-x2"
        " cortex-x3 cortex-x4 cortex-x925 fujitsu-monaka gb10 grace neoverse-512tvb"
        " neoverse-n2 neoverse-n3 neoverse-v1 neoverse-v2 neoverse-v3 neoverse-v3ae"
        " olympus oryon-1 saphira thunderx3t110 tsv110 ",
    .implied_by = " jsconv oryon-1 v8.3a v8.4a v8.5a v8.6a v8.7a v8.8a v8.9a v9.1a v9.2a v9.3a"
        " v9.4a v9.5a v9.6a v9.7a v9a ",
    .needs = " fp-armv8 jsconv ",
},
{
    .name = "mte",
    .cpus = " ampere1a ampere1b ampere1c apple-m5 c1-nano c1-premium c1-pro c1-ultra"
        " cortex-a320 cortex-a510 cortex-a520 cortex-a520ae cortex-a710 cortex-a715"
        " cortex-a720 cortex-a720ae cortex-a725 cortex-x2 cortex-x3 cortex-x4"
        " cortex-x925 gb10 grace neoverse-n2 neoverse-n3 neoverse-v2 neoverse-v3"
        " neoverse-v3ae olympus ",
    .implied_by = " mops-go mte mtetc ",
    .needs = " mte ",
},
{
    .name = "neon",
    .cpus = " a64fx ampere1 ampere1a ampere1b ampere1c apple-a10 apple-a11 apple-a12"
        " apple-a13 apple-a14 apple-a15 apple-a16 apple-a17 apple-a7 apple-m4 apple-m5"
        " c1-nano c1-premium c1-pro c1-ultra carmel cortex-a320 cortex-a34 cortex-a35"
        " cortex-a510 cortex-a520 cortex-a520ae cortex-a53 cortex-a55 cortex-a57"
        " cortex-a65 cortex-a65ae cortex-a710 cortex-a715 cortex-a72 cortex-a720"
        " cortex-a720ae cortex-a725 cortex-a73 cortex-a75 cortex-a76 cortex-a76ae"
        " cortex-a77 cortex-a78 cortex-a78ae cortex-a78c cortex-r82 cortex-r82ae"
        " cortex-x1 cortex-x1c cortex-x2 cortex-x3 cortex-x4 cortex-x925 exynos-m3"
        " exynos-m4 exynos-m5 falkor fujitsu-monaka gb10 generic grace kryo"
        " neoverse-512tvb neoverse-e1 neoverse-n1 neoverse-n2 neoverse-n3 neoverse-v1"
        " neoverse-v2 neoverse-v3 neoverse-v3ae olympus oryon-1 saphira thunderx"
        " thunderx2t99 thunderx3t110 thunderxt81 thunderxt83 thunderxt88 tsv110 ",
    .implied_by = " aes bf16 complxnum crypto dotprod f16f32dot f16f32mm f16mm f8f16mm f8f32mm"
        " faminmax fp16fml fp8 fp8dot2 fp8dot4 fp8fma i8mm lut neon oryon-1 rdm sha2"
        " sha3 sm4 sme sme-b16b16 sme-f16f16 sme-f64f64 sme-f8f16 sme-f8f32 sme-fa64"
        " sme-i16i64 sme-lutv2 sme-mop4 sme-tmop sme2 sme2p1 sme2p2 sme2p3 ssve-aes"
        " ssve-bitperm ssve-fexpa ssve-fp8dot2 ssve-fp8dot4 ssve-fp8fma sve-aes"
        " sve-sha3 sve-sm4 sve2-aes sve2-sha3 sve2-sm4 v8.1a v8.2a v8.3a v8.4a v8.5a"
        " v8.6a v8.7a v8.8a v8.9a v9.1a v9.2a v9.3a v9.4a v9.5a v9.6a v9.7a v9a ",
    .needs = " fp-armv8 neon ",
},
{
    .name = "rand",
    .cpus = " ampere1 ampere1a ampere1b ampere1c fujitsu-monaka neoverse-512tvb"
        " neoverse-n3 neoverse-v1 neoverse-v2 neoverse-v3 neoverse-v3ae olympus"
        " oryon-1 ",
    .implied_by = " rand ",
    .needs = " rand ",
},
{
    .name = "rdm",
    .cpus = " a64fx ampere1 ampere1a ampere1b ampere1c apple-a10 apple-a11 apple-a12"
        " apple-a13 apple-a14 apple-a15 apple-a16 apple-a17 apple-m4 apple-m5 c1-nano"
        " c1-premium c1-pro c1-ultra carmel cortex-a320 cortex-a510 cortex-a520"
        " cortex-a520ae cortex-a55 cortex-a65 cortex-a65ae cortex-a710 cortex-a715"
        " cortex-a720 cortex-a720ae cortex-a725 cortex-a75 cortex-a76 cortex-a76ae"
        " cortex-a77 cortex-a78 cortex-a78ae cortex-a78c cortex-r82 cortex-r82ae"
        " cortex-x1 cortex-x1c cortex-x2 cortex-x3 cortex-x4 cortex-x925 exynos-m4"
        " exynos-m5 falkor fujitsu-monaka gb10 grace neoverse-512tvb neoverse-e1"
        " neoverse-n1 neoverse-n2 neoverse-n3 neoverse-v1 neoverse-v2 neoverse-v3"
        " neoverse-v3ae olympus oryon-1 saphira thunderx2t99 thunderx3t110 tsv110 ",
    .implied_by = " oryon-1 rdm v8.1a v8.2a v8.3a v8.4a v8.5a v8.6a v8.7a v8.8a v8.9a v9.1a"
        " v9.2a v9.3a v9.4a v9.5a v9.6a v9.7a v9a ",
    .needs = " fp-armv8 neon rdm ",
},
{
    .name = "sha2",
    .cpus = " a64fx ampere1 ampere1a ampere1b ampere1c apple-a10 apple-a11 apple-a12"
        " apple-a13 apple-a14 apple-a15 apple-a16 apple-a17 apple-a7 apple-m4 apple-m5"
        " carmel cortex-a34 cortex-a35 cortex-a53 cortex-a55 cortex-a57 cortex-a65"
        " cortex-a65ae cortex-a72 cortex-a73 cortex-a75 cortex-a76 cortex-a76ae"
        " cortex-a77 cortex-a78 cortex-a78ae cortex-a78c cortex-x1 cortex-x1c"
        " exynos-m3 exynos-m4 exynos-m5 falkor fujitsu-monaka gb10 grace kryo"
        " neoverse-512tvb neoverse-e1 neoverse-n1 neoverse-v1 olympus oryon-1 saphira"
        " thunderx thunderx2t99 thunderx3t110 thunderxt81 thunderxt83 thunderxt88"
        " tsv110 ",
    .implied_by = " crypto oryon-1 sha2 sha3 sve-sha3 sve2-sha3 ",
    .needs = " fp-armv8 neon sha2 ",
},
{
    .name = "sha3",
    .cpus = " ampere1 ampere1a ampere1b ampere1c apple-a13 apple-a14 apple-a15 apple-a16"
        " apple-a17 apple-m4 apple-m5 fujitsu-monaka gb10 grace neoverse-512tvb"
        " neoverse-v1 olympus oryon-1 ",
    .implied_by = " oryon-1 sha3 sve-sha3 sve2-sha3 ",
    .needs = " fp-armv8 neon sha2 sha3 ",
},
{
    .name = "sm4",
    .cpus = " ampere1a ampere1b ampere1c fujitsu-monaka gb10 grace neoverse-512tvb"
        " neoverse-v1 olympus oryon-1 ",
    .implied_by = " oryon-1 sm4 sve-sm4 sve2-sm4 ",
    .needs = " fp-armv8 neon sm4 ",
},
{0}};

static const Fact arm_facts[] = {
{
    .name = "acquire-release",
    .cpus = " cortex-a32 cortex-a35 cortex-a510 cortex-a53 cortex-a55 cortex-a57"
        " cortex-a710 cortex-a72 cortex-a73 cortex-a75 cortex-a76 cortex-a76ae"
        " cortex-a77 cortex-a78 cortex-a78ae cortex-a78c cortex-m23 cortex-m33"
        " cortex-m35p cortex-m52 cortex-m55 cortex-m85 cortex-r52 cortex-r52plus"
        " cortex-x1 cortex-x1c cyclone exynos-m3 exynos-m4 exynos-m5 kryo neoverse-n1"
        " neoverse-n2 neoverse-v1 star-mc1 star-mc3 ",
    .implied_by = " acquire-release armv8-a armv8-m.base armv8-m.main armv8-r armv8.1-a"
        " armv8.1-m.main armv8.2-a armv8.3-a armv8.4-a armv8.5-a armv8.6-a armv8.7-a"
        " armv8.8-a armv8.9-a armv9-a armv9.1-a armv9.2-a armv9.3-a armv9.4-a"
        " armv9.5-a armv9.6-a armv9.7-a v8 v8.1a v8.2a v8.3a v8.4a v8.5a v8.6a v8.7a"
        " v8.8a v8.9a v9.1a v9.2a v9.3a v9.4a v9.5a v9.6a v9.7a v9a ",
    .needs = " acquire-release ",
},
{
    .name = "aes",
    .cpus = " cortex-a32 cortex-a35 cortex-a53 cortex-a55 cortex-a57 cortex-a72 cortex-a73"
        " cortex-a75 cortex-a76 cortex-a76ae cortex-a77 cortex-a78 cortex-a78ae"
        " cortex-a78c cortex-x1 cortex-x1c cyclone exynos-m3 exynos-m4 exynos-m5 kryo"
        " neoverse-n1 neoverse-v1 ",
    .implied_by = " aes armv8-a armv8.1-a armv8.2-a armv8.3-a armv8.4-a armv8.5-a armv8.6-a"
        " armv8.7-a armv8.8-a armv8.9-a armv9.3-a crypto exynos ",
    .needs = " aes d32 fp64 fpregs fpregs64 neon vfp2 vfp2sp vfp3 vfp3d16 vfp3d16sp vfp3sp ",
},
{
    .name = "crc",
    .cpus = " cortex-a32 cortex-a35 cortex-a510 cortex-a53 cortex-a55 cortex-a57"
        " cortex-a710 cortex-a72 cortex-a73 cortex-a75 cortex-a76 cortex-a76ae"
        " cortex-a77 cortex-a78 cortex-a78ae cortex-a78c cortex-r52 cortex-r52plus"
        " cortex-x1 cortex-x1c cyclone exynos-m3 exynos-m4 exynos-m5 kryo neoverse-n1"
        " neoverse-n2 neoverse-v1 ",
    .implied_by = " armv8-a armv8-r armv8.1-a armv8.2-a armv8.3-a armv8.4-a armv8.5-a armv8.6-a"
        " armv8.7-a armv8.8-a armv8.9-a armv9-a armv9.1-a armv9.2-a armv9.3-a"
        " armv9.4-a armv9.5-a armv9.6-a armv9.7-a crc exynos ",
    .needs = " crc ",
},
{
    .name = "dotprod",
    .cpus = " cortex-a510 cortex-a55 cortex-a710 cortex-a75 cortex-a76 cortex-a76ae"
        " cortex-a77 cortex-a78 cortex-a78ae cortex-a78c cortex-x1 cortex-x1c"
        " exynos-m4 exynos-m5 neoverse-n1 neoverse-n2 neoverse-v1 ",
    .implied_by = " armv8.4-a armv8.5-a armv8.6-a armv8.7-a armv8.8-a armv8.9-a armv9-a"
        " armv9.1-a armv9.2-a armv9.3-a armv9.4-a armv9.5-a armv9.6-a armv9.7-a"
        " dotprod v8.4a v8.5a v8.6a v8.7a v8.8a v8.9a v9.1a v9.2a v9.3a v9.4a v9.5a"
        " v9.6a v9.7a v9a ",
    .needs = " d32 dotprod fp64 fpregs fpregs64 neon vfp2 vfp2sp vfp3 vfp3d16 vfp3d16sp"
        " vfp3sp ",
},
{
    .name = "dsp",
    .cpus = " arm1136j-s arm1136jf-s arm1156t2-s arm1156t2f-s cortex-a12 cortex-a15"
        " cortex-a17 cortex-a32 cortex-a35 cortex-a5 cortex-a510 cortex-a53 cortex-a55"
        " cortex-a57 cortex-a7 cortex-a710 cortex-a72 cortex-a73 cortex-a75 cortex-a76"
        " cortex-a76ae cortex-a77 cortex-a78 cortex-a78ae cortex-a78c cortex-a8"
        " cortex-a9 cortex-m33 cortex-m35p cortex-m4 cortex-m52 cortex-m55 cortex-m7"
        " cortex-m85 cortex-r4 cortex-r4f cortex-r5 cortex-r52 cortex-r52plus"
        " cortex-r7 cortex-r8 cortex-x1 cortex-x1c cyclone exynos-m3 exynos-m4"
        " exynos-m5 krait kryo neoverse-n1 neoverse-n2 neoverse-v1 star-mc1 star-mc3"
        " swift ",
    .implied_by = " armv6 armv6j armv6t2 armv7-a armv7-r armv7e-m armv7k armv7s armv7ve armv8-a"
        " armv8-r armv8.1-a armv8.2-a armv8.3-a armv8.4-a armv8.5-a armv8.6-a"
        " armv8.7-a armv8.8-a armv8.9-a armv9-a armv9.1-a armv9.2-a armv9.3-a"
        " armv9.4-a armv9.5-a armv9.6-a armv9.7-a dsp mve mve.fp ",
    .needs = " dsp ",
},
{
    .name = "neon",
    .cpus = " cortex-a32 cortex-a35 cortex-a510 cortex-a53 cortex-a55 cortex-a57"
        " cortex-a710 cortex-a72 cortex-a73 cortex-a75 cortex-a76 cortex-a76ae"
        " cortex-a77 cortex-a78 cortex-a78ae cortex-a78c cortex-r52 cortex-r52plus"
        " cortex-x1 cortex-x1c cyclone exynos-m3 exynos-m4 exynos-m5 kryo neoverse-n1"
        " neoverse-n2 neoverse-v1 ",
    .implied_by = " aes armv7ve armv8-a armv8.1-a armv8.2-a armv8.3-a armv8.4-a armv8.5-a"
        " armv8.6-a armv8.7-a armv8.8-a armv8.9-a armv9-a armv9.1-a armv9.2-a"
        " armv9.3-a armv9.4-a armv9.5-a armv9.6-a armv9.7-a bf16 crypto dotprod exynos"
        " i8mm neon sha2 v8.4a v8.5a v8.6a v8.7a v8.8a v8.9a v9.1a v9.2a v9.3a v9.4a"
        " v9.5a v9.6a v9.7a v9a ",
    .needs = " d32 fp64 fpregs fpregs64 neon vfp2 vfp2sp vfp3 vfp3d16 vfp3d16sp vfp3sp ",
},
{
    .name = "sha2",
    .cpus = " cortex-a32 cortex-a35 cortex-a53 cortex-a55 cortex-a57 cortex-a72 cortex-a73"
        " cortex-a75 cortex-a76 cortex-a76ae cortex-a77 cortex-a78 cortex-a78ae"
        " cortex-a78c cortex-x1 cortex-x1c cyclone exynos-m3 exynos-m4 exynos-m5 kryo"
        " neoverse-n1 neoverse-v1 ",
    .implied_by = " armv8-a armv8.1-a armv8.2-a armv8.3-a armv8.4-a armv8.5-a armv8.6-a"
        " armv8.7-a armv8.8-a armv8.9-a armv9.3-a crypto exynos sha2 ",
    .needs = " d32 fp64 fpregs fpregs64 neon sha2 vfp2 vfp2sp vfp3 vfp3d16 vfp3d16sp vfp3sp ",
},
{
    .name = "vfp2sp",
    .cpus = " arm1136jf-s arm1156t2f-s arm1176jzf-s cortex-a12 cortex-a15 cortex-a17"
        " cortex-a32 cortex-a35 cortex-a5 cortex-a510 cortex-a53 cortex-a55 cortex-a57"
        " cortex-a7 cortex-a710 cortex-a72 cortex-a73 cortex-a75 cortex-a76"
        " cortex-a76ae cortex-a77 cortex-a78 cortex-a78ae cortex-a78c cortex-a8"
        " cortex-a9 cortex-m33 cortex-m35p cortex-m4 cortex-m52 cortex-m55 cortex-m7"
        " cortex-m85 cortex-r4f cortex-r5 cortex-r52 cortex-r52plus cortex-r7"
        " cortex-r8 cortex-x1 cortex-x1c cyclone exynos-m3 exynos-m4 exynos-m5 krait"
        " kryo mpcore neoverse-n1 neoverse-n2 neoverse-v1 star-mc1 star-mc3 swift ",
    .implied_by = " aes armv7-a armv7k armv7s armv7ve armv8-a armv8-r armv8.1-a armv8.2-a"
        " armv8.3-a armv8.4-a armv8.5-a armv8.6-a armv8.7-a armv8.8-a armv8.9-a"
        " armv9-a armv9.1-a armv9.2-a armv9.3-a armv9.4-a armv9.5-a armv9.6-a"
        " armv9.7-a bf16 crypto dotprod exynos fp-armv8 fp-armv8d16 fp-armv8d16sp"
        " fp-armv8sp fp16fml fullfp16 i8mm mve.fp neon sha2 v8.4a v8.5a v8.6a v8.7a"
        " v8.8a v8.9a v9.1a v9.2a v9.3a v9.4a v9.5a v9.6a v9.7a v9a vfp2 vfp2sp vfp3"
        " vfp3d16 vfp3d16sp vfp3sp vfp4 vfp4d16 vfp4d16sp vfp4sp ",
    .needs = " fpregs vfp2sp ",
},
{0}};

static const Fact riscv_facts[] = {
{
    .name = "zbb",
    .cpus = " mips-p8700 rp2350-hazard3 sifive-p450 sifive-p470 sifive-p550 sifive-p670"
        " sifive-p870 sifive-x280 sifive-x390 spacemit-x60 syntacore-scr7"
        " tt-ascalon-d8 veyron-v1 xiangshan-kunminghu xiangshan-nanhu ",
    .implied_by = " b experimental-rva23s64 experimental-rva23u64 experimental-rvb23s64"
        " experimental-rvb23u64 experimental-rvm23u32 rva22s64 rva22u64 rva23s64"
        " rva23u64 rvb23s64 rvb23u64 zbb ",
    .needs = " zbb ",
},
{
    .name = "zbc",
    .cpus = " spacemit-x60 syntacore-scr7 veyron-v1 xiangshan-kunminghu xiangshan-nanhu ",
    .implied_by = " zbc ",
    .needs = " zbc ",
},
{
    .name = "zbkb",
    .cpus = " rp2350-hazard3 syntacore-scr7 xiangshan-kunminghu xiangshan-nanhu ",
    .implied_by = " zbkb zk zkn zks ",
    .needs = " zbkb ",
},
{
    .name = "zbkx",
    .cpus = " syntacore-scr7 xiangshan-kunminghu xiangshan-nanhu ",
    .implied_by = " zbkx zk zkn zks ",
    .needs = " zbkx ",
},
{
    .name = "zknd",
    .cpus = " syntacore-scr7 xiangshan-kunminghu xiangshan-nanhu ",
    .implied_by = " zk zkn zknd ",
    .needs = " zknd ",
},
{
    .name = "zkne",
    .cpus = " syntacore-scr7 xiangshan-kunminghu xiangshan-nanhu ",
    .implied_by = " zk zkn zkne ",
    .needs = " zkne ",
},
{
    .name = "zknh",
    .cpus = " syntacore-scr7 xiangshan-kunminghu xiangshan-nanhu ",
    .implied_by = " zk zkn zknh ",
    .needs = " zknh ",
},
{
    .name = "zksed",
    .cpus = " xiangshan-kunminghu xiangshan-nanhu ",
    .implied_by = " zks zksed ",
    .needs = " zksed ",
},
{
    .name = "zksh",
    .cpus = " xiangshan-kunminghu xiangshan-nanhu ",
    .implied_by = " zks zksh ",
    .needs = " zksh ",
},
{0}};

static const Fact systemz_facts[] = {
{
    .name = "transactional-execution",
    .cpus = " arch10 arch11 arch12 arch13 arch14 arch15 z13 z14 z15 z16 z17 zEC12 ",
    .implied_by = " transactional-execution ",
    .needs = " transactional-execution ",
},
{
    .name = "vector",
    .cpus = " arch11 arch12 arch13 arch14 arch15 z13 z14 z15 z16 z17 ",
    .implied_by = " vector ",
    .needs = " vector ",
},
{0}};

static const Fact webassembly_facts[] = {
{
    .name = "atomics",
    .cpus = " bleeding-edge ",
    .implied_by = " atomics ",
    .needs = " atomics ",
},
{
    .name = "nontrapping-fptoint",
    .cpus = " bleeding-edge generic lime1 ",
    .implied_by = " nontrapping-fptoint ",
    .needs = " nontrapping-fptoint ",
},
{
    .name = "relaxed-simd",
    .cpus = " bleeding-edge ",
    .implied_by = " relaxed-simd ",
    .needs = " relaxed-simd ",
},
{
    .name = "simd128",
    .cpus = " bleeding-edge ",
    .implied_by = " simd128 ",
    .needs = " simd128 ",
},
{0}};
