#!/usr/bin/env bash
# Usage: tb_cpp/fuzz/seed.sh cavp|acvp|keys DIR
# Writes the inputs from which a fuzzer starts: one small file of each kind that its reader knows.
set -euo pipefail
mkdir -p "$2"
cd "$2"

# Usage: section FILE HEADING FIELD... Two records; a field without a value gets one.
section() {
  local file=$1 heading=$2 field
  shift 2
  {
    printf '# CAVS 11.0\r\n\r\n[%s]\r\n' "$heading"
    for field in '' "$@" '' "$@"; do
      [[ -z $field || $field == *[\ =]* ]] || field="$field = 0a1B"
      printf '%s\r\n' "$field"
    done
  } >"$file"
}

cavp() {
  section pair K-163 '[B.4.2 Key Pair Generation]' 'N = 2' d Qx Qy
  section validation P-192 Qx Qy 'Result = F (2 - Point not on curve)'
  section secret B-163 COUNT QCAVSx QCAVSy dIUT QIUTx QIUTy ZIUT
  section signing P-256,SHA-256 Msg d Qx Qy k R S
  section verification B-233 Msg Qx Qy R S 'Result = P (0 )'
  section decryption 'mod = 1024' COUNT n e d c 'Result = Pass' k 'some prose' 'c^d' 'k^e'
  section primitive 'mod = 2048' COUNT n p q e d EM 'S = FAIL (EM larger than modulus value)'
  section rsa-signing 'mod = 1024' n e d 'SHAAlg = SHA1' Msg S
  section rsa-verification 'mod = 1024' n p q 'SHAAlg = SHA256' e d Msg S 'Result = F'
  section pss 'mod = 1024' '# "SigGen RSASSA-PSS" information' n e 'SHAAlg = SHA1' Msg S SaltVal
  cat verification signing validation >joined
  iconv -f ASCII -t UTF-16 pair >wide
}

# Usage: vector_set ALGORITHM MODE GROUP-MEMBERS NUMBER... One test, with these numbers.
vector_set() {
  local algorithm=$1 mode=$2 group=$3
  shift 3
  {
    printf '[{"acvVersion": "1.0"},\n{"vsId": 0, "algorithm": "%s", "mode": "%s",\n' "$algorithm" "$mode"
    printf '"testGroups": [{%s, "tests": [{\n' "$group"
    printf '"%s": "0a1B",\n' "$@"
    printf '"tcId": 1, "reason": "none", "testPassed": true}]}]}]\n'
  } >"$algorithm-$mode"
}

acvp() {
  local curve='"curve": "P-256", "hashAlg": "SHA2-256", "componentTest": false' mode
  for mode in keyGen keyVer sigGen sigVer; do
    vector_set ECDSA $mode "$curve" message d qx qy k r s
    vector_set EDDSA $mode '"curve": "ED-25519", "preHash": true' message d q context signature
  done
  vector_set DetECDSA sigGen "$curve"', "conformance": "SP800-106"' message
  vector_set KAS-ECC CDH-Component "$curve" privateIut public{Iut,Server}{X,Y} z
  vector_set RSA decryptionPrimitive '"modulo": 2048, "dmp1": ""' n e d p q ct pt
  vector_set RSA sigVer '"sigType": "pss", "hashAlg": "SHA-1", "saltLen": 2' n e message signature salt
  vector_set SHA2-256 '' '"large": [-1, 2.5e3, null, "\u00e9"]' msg md
  vector_set SHA2-512 '' '"testType": "MCT"' 'resultsArray": [{"md": "01"}, {"md": "02"}], "msg'
  vector_set HMAC-SHA2-256 '' '"keyLen": 16, "macLen": 16' key msg mac
}

keys() {
  local key format
  openssl ecparam -genkey -name secp224r1 -out prime
  # Some systems' OpenSSL has no binary curve.
  openssl ecparam -genkey -name sect163k1 -conv_form compressed -out binary 2>/dev/null ||
    openssl ecparam -genkey -name secp256k1 -conv_form compressed -out binary
  openssl genrsa -traditional -out rsa 512
  openssl genpkey -algorithm ED25519 -out edwards
  openssl pkeyutl -sign -rawin -inkey edwards -in edwards -out edwards.signature
  openssl genpkey -algorithm X25519 -outform DER -out exchange
  openssl pkey -in exchange -pubout -outform DER | tail -c 32 | base64 >exchange.base64
  for key in prime binary rsa edwards; do
    [[ $key == edwards ]] || openssl dgst -sign $key -out $key.signature $key
    for format in PEM DER; do
      openssl pkey -in $key -outform $format -out $key.private.$format
      openssl pkey -in $key -pubout -outform $format -out $key.public.$format
      openssl pkcs8 -topk8 -nocrypt -in $key -outform $format -out $key.pkcs8.$format
      openssl req -new -x509 -key $key -subj /CN=a -outform $format -out $key.certificate.$format
    done
  done
  openssl genpkey -quiet -algorithm RSA-PSS -pkeyopt rsa_keygen_bits:512 \
    -pkeyopt rsa_pss_keygen_md:sha256 -outform DER -out pss
  cat {prime,rsa}.certificate.PEM >chain
  base64 prime.signature >signature.base64
  tail -c 57 prime.public.DER | od -An -v -tx1 >point.hex
  openssl pkey -in binary -ec_param_enc explicit -outform DER -out explicit
  openssl pkey -in prime -ec_conv_form hybrid -pubout -outform DER -out hybrid
  openssl pkey -in prime -aes128 -passout pass:word -out encrypted
}

case $1 in
  cavp) cavp ;;
  acvp) acvp ;;
  keys) keys ;;
  *) exit 2 ;;
esac
