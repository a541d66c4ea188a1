// Drop the index named $name.
DROP INDEX $name IF EXISTS
