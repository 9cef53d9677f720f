# shellcheck shell=bash
# Multipliers and processing elements against their definitions, for every input at a small size.

field="M=7 POLYNOMIAL=8'h83"

for latency in 0 2; do
  prove "karatsuba-7-latency-$latency" method=smt depth=$((latency + 1)) \
    design="pk_gf2m_multiplier M=7 LATENCY=$latency" \
    properties="field_multiplier $field LATENCY=$latency"
  bug 'the odd half is not shifted' pk_gf2_karatsuba '.p << 1' '.p'
done

prove karatsuba-11-two-rounds method=bdd depth=2 \
  design='pk_gf2m_multiplier M=11 LEVELS=2 LATENCY=1' \
  properties="field_multiplier M=11 POLYNOMIAL=12'h805 LATENCY=1"
bug 'the second round takes the wrong chunk' pk_gf2_karatsuba 'g_chunk[ODD-1]' 'g_chunk[ODD]'

prove folded-multiplier-7 method=smt depth=5 design='pk_gf2m_folded_multiplier M=7' \
  properties="folded_multiplier $field"
bug 'the last product is not dropped' pk_gf2m_folded_multiplier \
  'shared_q <= first ^ second' 'shared_q <= half'

prove matrix-multiplier-13 method=bdd depth=3 \
  design='pk_koblitz_multiplier M=13' properties="field_multiplier M=13 POLYNOMIAL=14'h201b LATENCY=2"
bug 'a column is taken for the rotated element' pk_gf2m_linear 'rotated ^ difference(rotated)' 'rotated'

prove koblitz-multiplier-7 method=bdd depth=3 design='pk_koblitz_multiplier M=7' \
  properties="field_multiplier $field LATENCY=2"
bug 'the halves are exchanged' pk_gf2_toeplitz 'p%3==LOW?SIZE : 0' 'p%3==LOW?0 : SIZE'

prove digit-multiplier-7 method=smt depth=1 \
  design='pk_gf2m_digit_multiplier M=7 DIGIT=4' properties="field_multiplier $field"
bug 'the digits are not shifted' pk_gf2m_digit_multiplier '<< LOW' ''

prove massey-omura-7 method=smt depth=3 design='pk_gf2m_massey_omura M=7' \
  properties=normal_multiplier
bug 'b is not rotated' pk_gf2m_massey_omura '{b_q[M-5:0], b_q[M-1:M-4]}' 'b_q'

prove powers-13 method=bdd depth=1 \
  design='pk_gf2m_power_unit M=13 POWER1=1 POWER2=2 POWER3=3' \
  properties="field_powers M=13 POLYNOMIAL=14'h201b"
bug 'the reduction folds once' pk_gf2m_linear ' ^ twice[M-1:0]' ''

for kind in gpe ipe fpe; do
  prove "systolic-$kind-3" method=smt depth=4 design="pk_systolic_$kind WORD_BITS=3" \
    properties="systolic_element K=3 KIND=\"$kind\""
  bug 'the first turn keeps the old A' pk_systolic_mac 'a & {K{!first}}' 'a'
done

prove systolic-cu-4 method=smt depth=4 design='pk_systolic_cu WORD_BITS=4' \
  properties='systolic_quotient K=4'
bug 'the first turn keeps the old A' pk_systolic_cu 'a0 & {WORD_BITS{!first}}' 'a0'

prove tile-5x4 method=smt depth=4 design='pk_mont_tile A_BITS=5 B_BITS=4 DIFFERENCE=0' \
  properties='montgomery_tile DIFFERENCE=0'
bug 'the digits count as signed' pk_mont_tile "{1'b0, digit_q}" '{digit_q[N-1], digit_q}'

prove difference-tile-5x4 method=smt depth=4 design='pk_mont_tile A_BITS=5 B_BITS=4 DIFFERENCE=1' \
  properties='montgomery_tile DIFFERENCE=1'
bug 'the differences count as unsigned' pk_mont_tile 'wire signed [NA:0] of_a' 'wire [NA:0] of_a'

prove split-tile-5x4 method=smt depth=4 \
  design='pk_mont_tile A_BITS=5 B_BITS=4 DIFFERENCE=1 DSP_BITS=4' properties='montgomery_tile DIFFERENCE=1'
bug 'the low half counts as unsigned' pk_mont_tile '{NA - CUT{low_q[NB+CUT]}}' "{NA - CUT{1'b0}}"

prove word-product-2x4 method=bdd depth=7 \
  design='pk_mont_word_product LIMBS=2 LIMB_BITS=4 ROW=19' properties=montgomery_word_product
bug "the tiles' constant is not cancelled" pk_mont_product_tree '= correction(LIMBS)' '= ZERO'
