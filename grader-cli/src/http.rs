//! What every HTTP client of the program starts from.

use ureq::config::ConfigBuilder;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::typestate::AgentScope;

/// The settings of an agent that trusts the system's certificates, as a company's proxy or server needs.
pub fn config() -> ConfigBuilder<AgentScope> {
    // A second call finds the first one's provider in place.
    #[allow(deprecated, reason = "the other provider adds post-quantum key exchange, and minutes of C to a build")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    ureq::Agent::config_builder().tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
}
