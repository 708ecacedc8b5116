// The page's cryptography, from libsodium and noble. cli/web/inside/crypto.py is its only caller.

/** @typedef {{toJs(): Uint8Array}} Bytes Python's. */

export async function loadCrypto() {
  const { noble } = libraries;
  const getRandomValue = () => crypto.getRandomValues(new Uint32Array(1))[0];
  const core = await libraries.libsodium.default({ getRandomValue });
  // The wrappers look for the library in `this`, and leave themselves there.
  const scope = /** @type {any} */ ({ libsodium: Object.assign(core, { ready: Promise.resolve() }) });
  libraries.wrapSodium.call(scope);
  const { sodium } = scope;
  await sodium.ready;

  /** @type {<T>(call: (...bytes: Uint8Array[]) => T) => (...bytes: Bytes[]) => T} */
  const onBytes =
    (call) =>
    (...bytes) =>
      call(...bytes.map((each) => each.toJs()));

  /** libsodium refuses by throwing. @template T @param {() => T} call */
  const orNothing = (call) => {
    try {
      return call();
    } catch {
      return undefined;
    }
  };

  return {
    signingKey: onBytes((seed) => sodium.crypto_sign_seed_keypair(seed).privateKey),
    sign: onBytes((key, data) => sodium.crypto_sign_detached(data, key)),
    verify: onBytes((key, signature, data) => sodium.crypto_sign_verify_detached(signature, data, key)),
    encrypt: onBytes((key, nonce, content, associated) =>
      sodium.crypto_aead_chacha20poly1305_ietf_encrypt(content, associated, null, nonce, key),
    ),
    decrypt: onBytes((key, nonce, encrypted, associated) =>
      orNothing(() =>
        sodium.crypto_aead_chacha20poly1305_ietf_decrypt(null, encrypted, associated, nonce, key),
      ),
    ),
    x25519: onBytes((secret, theirs) => orNothing(() => sodium.crypto_scalarmult(secret, theirs))),
    nostrPublic: onBytes((secret) => noble.schnorr.getPublicKey(secret)),
    /** @param {Bytes} secret @param {Bytes} digest @param {(data: Uint8Array) => Bytes & {destroy(): void}} sha256 */
    nostrSign(secret, digest, sha256) {
      /** @param {Uint8Array} data */
      noble.hashes.sha256 = (data) => {
        const hashed = sha256(data);
        const bytes = hashed.toJs();
        hashed.destroy();
        return bytes;
      };
      return noble.schnorr.sign(digest.toJs(), secret.toJs());
    },
  };
}
