% Names for the scripts of this folder. A label is a category, with marks after it or between its needs.

define Head !/-l[A-Z]/
define IsTag <: (__ !< __)
define IsPhrase < (__ < __)
define Determiner /^N-b\{N-aD\}$/
define Punctuation /^[^A-Z].*-lM$/
