-- A turn that counts in shares and means by default: one of `dqi_turns` that is not the chair's.
SELECT * FROM dqi_turns WHERE NOT is_chair
