package wasm

import (
	"strconv"
	"strings"
	"sync"
)

// An opcode has a name and a letter for each of its immediates; see reader.immediate.
type opcode struct{ name, immediates string }

// The tables list names in opcode order. "@N" goes to opcode N, a word ending in "." is a
// prefix for the names that follow ("." clears it), and "=X" sets their immediates.
const (
	plainOpcodes = `unreachable nop =b block loop if = else try:b catch:u throw:u rethrow:u throw_ref end br:u br_if:u br_table:v return
		call:f call_indirect:i return_call:f return_call_indirect:i call_ref:u return_call_ref:u @18 delegate:u catch_all drop select select:r
		@1f try_table:bc =u local. get set tee global. get set table. get set . @28 =m i32.load i64.load f32.load f64.load
		i32. load8_s load8_u load16_s load16_u i64. load8_s load8_u load16_s load16_u load32_s load32_u . i32.store i64.store f32.store f64.store
		i32.store8 i32.store16 i64.store8 i64.store16 i64.store32 = memory.size:z memory.grow:z i32.const:s i64.const:s f32.const:4 f64.const:8
		i32. eqz ` + integerTests + ` i64. eqz ` + integerTests + ` f32. ` + floatTests + ` f64. ` + floatTests +
		` i32. ` + integerMath + ` i64. ` + integerMath + ` f32. ` + floatMath + ` f64. ` + floatMath + `
		i32. wrap_i64 trunc_f32_s trunc_f32_u trunc_f64_s trunc_f64_u i64. extend_i32_s extend_i32_u trunc_f32_s trunc_f32_u trunc_f64_s trunc_f64_u
		f32. convert_i32_s convert_i32_u convert_i64_s convert_i64_u demote_f64 f64. convert_i32_s convert_i32_u convert_i64_s convert_i64_u promote_f32
		. i32.reinterpret_f32 i64.reinterpret_f64 f32.reinterpret_i32 f64.reinterpret_i64 i32. extend8_s extend16_s i64. extend8_s extend16_s extend32_s
		@d0 ref. null:h is_null func:f eq as_non_null . br_on_null:u br_on_non_null:u`
	integerTests = `eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u`
	floatTests   = `eq ne lt gt le ge`
	integerMath  = `clz ctz popcnt add sub mul div_s div_u rem_s rem_u and or xor shl shr_s shr_u rotl rotr`
	floatMath    = `abs neg ceil floor trunc nearest sqrt add sub mul div min max copysign`

	gcOpcodes = `struct. new:u new_default:u =uu get get_s get_u set array. new:u new_default:u new_fixed new_data new_elem =u get get_s get_u set
		= len fill:u =uu copy init_data init_elem = ref. test:t test:n cast:t cast:n . br_on_cast:k br_on_cast_fail:k
		any.convert_extern extern.convert_any ref.i31 i31.get_s i31.get_u`

	bulkOpcodes = `i32. trunc_sat_f32_s trunc_sat_f32_u trunc_sat_f64_s trunc_sat_f64_u i64. trunc_sat_f32_s trunc_sat_f32_u trunc_sat_f64_s trunc_sat_f64_u
		. memory.init:w data.drop:u memory.copy:p memory.fill:z table.init:w elem.drop:u table. copy:p =u grow size fill`

	vectorOpcodes = `=m v128. load load8x8_s load8x8_u load16x4_s load16x4_u load32x2_s load32x2_u load8_splat load16_splat load32_splat load64_splat store
		= const:q i8x16. shuffle:x swizzle splat . i16x8.splat i32x4.splat i64x2.splat f32x4.splat f64x2.splat
		=l i8x16. extract_lane_s extract_lane_u replace_lane i16x8. extract_lane_s extract_lane_u replace_lane i32x4. extract_lane replace_lane
		i64x2. extract_lane replace_lane f32x4. extract_lane replace_lane f64x2. extract_lane replace_lane
		= i8x16. ` + integerTests + ` i16x8. ` + integerTests + ` i32x4. ` + integerTests + ` f32x4. ` + floatTests + ` f64x2. ` + floatTests + `
		v128. not and andnot or xor bitselect any_true =ml load8_lane load16_lane load32_lane load64_lane store8_lane store16_lane store32_lane store64_lane
		=m load32_zero load64_zero = . f32x4.demote_f64x2_zero f64x2.promote_low_f32x4
		i8x16. abs neg popcnt all_true bitmask narrow_i16x8_s narrow_i16x8_u f32x4. ceil floor trunc nearest
		i8x16. shl shr_s shr_u add add_sat_s add_sat_u sub sub_sat_s sub_sat_u f64x2. ceil floor i8x16. min_s min_u max_s max_u . f64x2.trunc i8x16.avgr_u
		i16x8. extadd_pairwise_i8x16_s extadd_pairwise_i8x16_u i32x4. extadd_pairwise_i16x8_s extadd_pairwise_i16x8_u
		i16x8. abs neg q15mulr_sat_s all_true bitmask narrow_i32x4_s narrow_i32x4_u extend_low_i8x16_s extend_high_i8x16_s extend_low_i8x16_u extend_high_i8x16_u
		shl shr_s shr_u add add_sat_s add_sat_u sub sub_sat_s sub_sat_u f64x2. nearest i16x8. mul min_s min_u max_s max_u
		@9b avgr_u extmul_low_i8x16_s extmul_high_i8x16_s extmul_low_i8x16_u extmul_high_i8x16_u
		i32x4. abs neg @a3 all_true bitmask @a7 extend_low_i16x8_s extend_high_i16x8_s extend_low_i16x8_u extend_high_i16x8_u shl shr_s shr_u add
		@b1 sub @b5 mul min_s min_u max_s max_u dot_i16x8_s @bc extmul_low_i16x8_s extmul_high_i16x8_s extmul_low_i16x8_u extmul_high_i16x8_u
		i64x2. abs neg @c3 all_true bitmask @c7 extend_low_i32x4_s extend_high_i32x4_s extend_low_i32x4_u extend_high_i32x4_u shl shr_s shr_u add
		@d1 sub @d5 mul eq ne lt_s gt_s le_s ge_s extmul_low_i32x4_s extmul_high_i32x4_s extmul_low_i32x4_u extmul_high_i32x4_u
		f32x4. abs neg @e3 sqrt add sub mul div min max pmin pmax f64x2. abs neg @ef sqrt add sub mul div min max pmin pmax
		i32x4. trunc_sat_f32x4_s trunc_sat_f32x4_u f32x4. convert_i32x4_s convert_i32x4_u i32x4. trunc_sat_f64x2_s_zero trunc_sat_f64x2_u_zero
		f64x2. convert_low_i32x4_s convert_low_i32x4_u i8x16. relaxed_swizzle
		i32x4. relaxed_trunc_f32x4_s relaxed_trunc_f32x4_u relaxed_trunc_f64x2_s_zero relaxed_trunc_f64x2_u_zero
		f32x4. relaxed_madd relaxed_nmadd f64x2. relaxed_madd relaxed_nmadd . i8x16.relaxed_laneselect i16x8.relaxed_laneselect i32x4.relaxed_laneselect
		i64x2.relaxed_laneselect f32x4. relaxed_min relaxed_max f64x2. relaxed_min relaxed_max
		i16x8. relaxed_q15mulr_s relaxed_dot_i8x16_i7x16_s i32x4. relaxed_dot_i8x16_i7x16_add_s`
)

func atomicOpcodes() string {
	text := `=m memory.atomic. notify wait32 wait64 . atomic.fence:z @10 `
	family := func(whole, narrow string) {
		text += strings.NewReplacer("W", whole, "N8", strings.Replace(narrow, "#", "8", 1), "N16", strings.Replace(narrow, "#", "16", 1), "N32", strings.Replace(narrow, "#", "32", 1)).
			Replace("i32.atomic.W i64.atomic.W i32.atomic.N8 i32.atomic.N16 i64.atomic.N8 i64.atomic.N16 i64.atomic.N32 ")
	}
	family("load", "load#_u")
	family("store", "store#")
	for op := range strings.FieldsSeq("add sub and or xor xchg cmpxchg") {
		family("rmw."+op, "rmw#."+op+"_u")
	}
	return text
}

// opcodes are keyed by prefix byte, or 0, and number.
var opcodes = sync.OnceValue(func() map[[2]uint64]opcode {
	all := map[[2]uint64]opcode{}
	for group, text := range map[uint64]string{0: plainOpcodes, 0xfb: gcOpcodes, 0xfc: bulkOpcodes, 0xfd: vectorOpcodes, 0xfe: atomicOpcodes()} {
		var number uint64
		var prefix, usual string
		for word := range strings.FieldsSeq(text) {
			switch name, own, found := strings.Cut(word, ":"); {
			case word[0] == '@':
				number, _ = strconv.ParseUint(word[1:], 16, 32) // the tables are constant
			case word[0] == '=':
				usual = word[1:]
			case strings.HasSuffix(word, "."):
				prefix = strings.TrimPrefix(word, ".")
			default:
				if !found {
					own = usual
				}
				all[[2]uint64{group, number}] = opcode{prefix + name, own}
				number++
			}
		}
	}
	return all
})
