// build.rs puts this before each of Luau's files on processors other than x86-64.
//
// C++ does not say what a number becomes in an integer that cannot hold it, and processors differ. These give what
// x86-64 does, for `string.sub(text, 1, math.huge)` or for `bit32.band` of a product that passes 2^63.

#if __has_include("lua.h")
#include "lua.h"
#include "../src/lnumutils.h"

#undef luai_num2int
#define luai_num2int(i, d) ((i) = fabs(d) < 0x1p31 ? (int)(d) : -0x7fffffff - 1)

#undef luai_num2unsigned
#define luai_num2unsigned(i, n) ((i) = fabs(n) < 0x1p63 ? (unsigned)(long long)(n) : 0u)
#endif
