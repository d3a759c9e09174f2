std = "lua54"
max_line_length = false -- which is the formatter's business
files["**/types/*.lua"] = { ignore = { "221" } } -- a module that is declared and never set
