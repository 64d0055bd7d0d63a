//! The one reader: bytes in, exact numbers out.
