//! Any certificate is verified or refused.
#![no_main]

use hotstrat::Certificate;
use hotstrat_fuzz::brief;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let budget = brief();
    for certificate in Certificate::read(bytes, &budget).into_iter().flatten() {
        certificate.verify(&budget).ok();
    }
});
