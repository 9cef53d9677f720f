#!/usr/bin/env bash
# Usage: register.sh MBEDTLS
# Registers the driver in a source tree of Mbed TLS 3.6. See docs/psa.md.
#
# The library's generator dispatches only import, export and copying from a driver's JSON. Its guide
# has the other calls written into the templates by hand, which is what this does. The tree is
# changed only when every edit has found its place. PYTHON needs jinja2 and jsonschema.
set -euo pipefail

fail() {
  echo "$0: $1" >&2
  exit 1
}

[ $# = 1 ] || fail 'usage: register.sh MBEDTLS'
here=$(cd "$(dirname "$0")" && pwd)
grep -qsE '^#define MBEDTLS_VERSION_STRING +"3\.6\.' "$1/include/mbedtls/build_info.h" ||
  fail "$1 is not a source tree of Mbed TLS 3.6"
tree=$(cd "$1" && pwd)

jsons=scripts/data_files/driver_jsons
templates=scripts/data_files/driver_templates
wrappers=$templates/psa_crypto_driver_wrappers.h.jinja
contexts=include/psa/crypto_driver_contexts_primitives.h
core=library/psa_crypto.c
! grep -qs pkcore "$tree/$jsons/driverlist.json" || fail "the driver is already registered in $1"

draft=$(mktemp -d)
trap 'rm -rf "$draft"' EXIT
(cd "$tree" && tar -cf - $jsons $templates $contexts $core) | tar -xf - -C "$draft"
cd "$draft"

# Usage: edit FILE WHAT SED_SCRIPT
edit() {
  sed -E "$3" "$1" >edited
  ! cmp -s edited "$1" || fail "$1 has no place for $2; nothing was changed"
  mv edited "$1"
}

# Usage: begin FILE FUNCTION STATEMENT. It becomes the function's first.
begin() {
  local statement
  statement=$(tr -s '\n ' ' ' <<<"$3" | sed 's/&/\\&/g; s/ $//')
  edit "$1" "$2" "/^(static inline )?psa_status_t $2\(/,/^\{/ s/^\{.*/&\n    $statement/"
}

dispatch() { begin $wrappers "psa_driver_wrapper_$1" "$2"; }

cp "$here"/pkcore_{transparent,opaque}.json $jsons
edit $jsons/driverlist.json 'the drivers' 's/\]/,"pkcore_transparent.json","pkcore_opaque.json"]/'

# Keys.
key='attributes, key_buffer, key_buffer_size'
signed='signature, signature_size, signature_length'
dispatch sign_hash "PK_PSA_DISPATCH(sign_hash, $key, alg, hash, hash_length, $signed);"
dispatch verify_hash "PK_PSA_DISPATCH(verify_hash, $key, alg, hash, hash_length, signature, signature_length);"
dispatch sign_message "PK_PSA_DISPATCH_MESSAGE(sign_message, $key, alg, input, input_length, $signed);"
dispatch verify_message \
  "PK_PSA_DISPATCH_MESSAGE(verify_message, $key, alg, input, input_length, signature, signature_length);"
dispatch key_agreement "PK_PSA_DISPATCH(key_agreement, $key, alg, peer_key, peer_key_length,
  shared_secret, shared_secret_size, shared_secret_length);"
dispatch generate_key "PK_PSA_DISPATCH(generate_key, $key, key_buffer_length);"
dispatch get_key_buffer_size_from_key_data \
  'PK_PSA_OPAQUE(get_key_buffer_size, attributes, data_length, key_buffer_size);'
begin $templates/psa_crypto_driver_wrappers_no_static.c.jinja psa_driver_wrapper_get_key_buffer_size \
  'PK_PSA_OPAQUE(get_key_buffer_size, attributes, 0, key_buffer_size);'

# Hashes.
edit $contexts 'the header' 's|^#include "psa/crypto_builtin_primitives.h"|&\
#include "pkcore_psa_hash.h"\
#define PK_PSA_REGISTERED\
#ifndef PSA_CRYPTO_ACCELERATOR_DRIVER_PRESENT\
#define PSA_CRYPTO_ACCELERATOR_DRIVER_PRESENT\
#endif|'
edit $contexts 'the state of a hash' \
  's/^\} psa_driver_hash_context_t;/    pkcore_transparent_hash_operation_t pkcore_ctx;\n&/'
state='&operation->ctx.pkcore_ctx'
dispatch hash_compute 'PK_PSA_TRY(pkcore_transparent_hash_compute(alg, input, input_length, hash, hash_size, hash_length));'
dispatch hash_setup "PK_PSA_TRY(PK_PSA_CLAIM(operation, pkcore_transparent_hash_setup($state, alg)));"
dispatch hash_clone "if (PK_PSA_OWNS(source_operation)) return PK_PSA_CLAIM(target_operation,
  pkcore_transparent_hash_clone(&source_operation->ctx.pkcore_ctx, &target_operation->ctx.pkcore_ctx));"
owned='if (PK_PSA_OWNS(operation)) return pkcore_transparent'
dispatch hash_update "${owned}_hash_update($state, input, input_length);"
dispatch hash_finish "${owned}_hash_finish($state, hash, hash_size, hash_length);"
dispatch hash_abort "${owned}_hash_abort($state);"

# The core tells no driver that a key is gone, keeps opaque keys from key agreement, and in later
# releases refuses to sign a message without a hash.
begin $core psa_remove_key_data_from_memory 'if (pk_psa_is_at(&slot->attr, PK_PSA_LOCATION))
  (void) pkcore_opaque_destroy_key(&slot->attr, slot->key.data, slot->key.bytes);'
for name in psa_raw_key_agreement psa_key_derivation_key_agreement; do
  edit $core $name "/^psa_status_t $name\(/,/^\}/ s/_transparent(_key_slot_with_policy)/\1/"
done
sed -i 's/hash_alg == 0 && input_is_message/& \&\& alg != PSA_ALG_PURE_EDDSA/' $core

(cd "$tree" && "${PYTHON:-python3}" -B scripts/generate_driver_wrappers.py \
  --template-dir "$draft/$templates" --json-dir "$draft/$jsons" "$draft/library") ||
  fail 'the generator failed; nothing was changed'
cp -R . "$tree"
echo "Registered the driver in $1."
