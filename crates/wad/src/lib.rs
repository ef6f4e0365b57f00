//! WAD, UDMF and PK3 files to and from noisebox maps.
