# Appending "" makes awk compare words such as "1" and "1.0" as text.
$1 "" != word { if (NR > 1) print word "\t" count; word = $1 ""; count = 0 }
{ count += $2 }
END { if (NR > 0) print word "\t" count }
