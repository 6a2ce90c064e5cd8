//! Extended translation models (Guta et al., WMT 2015).
