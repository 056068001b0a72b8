# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_revlist_global_optspecs
    string join \n threads= memory= q/quiet log-levels h/help V/version
end

function __fish_revlist_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_revlist_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_revlist_using_subcommand
    set -l cmd (__fish_revlist_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c revlist -n "__fish_revlist_needs_command" -l threads -d 'Threads to use, memory allowing [default: all cores]' -r
complete -c revlist -n "__fish_revlist_needs_command" -l memory -d 'The most memory for the whole process, such as 512M or 16G [default: a safe share of what is available]' -r
complete -c revlist -n "__fish_revlist_needs_command" -s q -l quiet -d 'Print no progress'
complete -c revlist -n "__fish_revlist_needs_command" -l log-levels -d 'Report the step, the gain and the time of each level of each sweep'
complete -c revlist -n "__fish_revlist_needs_command" -s h -l help -d 'Print help'
complete -c revlist -n "__fish_revlist_needs_command" -s V -l version -d 'Print version'
complete -c revlist -n "__fish_revlist_needs_command" -f -a "table" -d 'Compute the tables C, M and L'
complete -c revlist -n "__fish_revlist_needs_command" -f -a "plan" -d 'Estimate the size, memory and time of a table, without searching'
complete -c revlist -n "__fish_revlist_needs_command" -f -a "status" -d 'Show what a results directory has done, and what is left'
complete -c revlist -n "__fish_revlist_needs_command" -f -a "merge" -d 'Gather work done elsewhere into a results directory'
complete -c revlist -n "__fish_revlist_needs_command" -f -a "verify" -d 'Compare with the published values, stored results, or someone else\'s table'
complete -c revlist -n "__fish_revlist_needs_command" -f -a "audit" -d 'Spot-check stored cells by searches that use no pivot and no floor'
complete -c revlist -n "__fish_revlist_needs_command" -f -a "export" -d 'Write a stored table in a form to submit, print or plot'
complete -c revlist -n "__fish_revlist_needs_command" -f -a "conjectures" -d 'Test the known facts and open questions against stored results'
complete -c revlist -n "__fish_revlist_needs_command" -f -a "solve" -d 'Find a shortest solution of a list'
complete -c revlist -n "__fish_revlist_needs_command" -f -a "check" -d 'Check that a solution is legal, and whether it is a shortest one'
complete -c revlist -n "__fish_revlist_needs_command" -f -a "hardest" -d 'List every start that needs M moves, one of each mirror pair'
complete -c revlist -n "__fish_revlist_needs_command" -f -a "substring" -d 'Solve or verify the substring game'
complete -c revlist -n "__fish_revlist_needs_command" -f -a "pebbles" -d 'Solve the pebble game'
complete -c revlist -n "__fish_revlist_needs_command" -f -a "completions" -d 'Print a completion script for a shell'
complete -c revlist -n "__fish_revlist_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c revlist -n "__fish_revlist_using_subcommand table" -s n -d 'The rows, such as 12, 6..12 or 6,8,10..12' -r
complete -c revlist -n "__fish_revlist_using_subcommand table" -s k -d 'The lengths [default: all]' -r
complete -c revlist -n "__fish_revlist_using_subcommand table" -l by -d 'Columns by length of the start, or by its sum [default: length, or sum with --sum]' -r -f -a "length\t''
sum\t''"
complete -c revlist -n "__fish_revlist_using_subcommand table" -l sum -d 'Only these sums. With --by length, work on only these classes' -r
complete -c revlist -n "__fish_revlist_using_subcommand table" -l only -d 'The tables, among C, M, L and L_any [default: C,M,L]' -r
complete -c revlist -n "__fish_revlist_using_subcommand table" -l method -d 'How to search. All methods give the same values' -r -f -a "auto\t'The cheapest method for each class'
matrix\t'A sweep of whole classes on bit matrices'
scalar\t'A sweep of whole classes with a queue of ranked lists'
single\t'A search from each start'"
complete -c revlist -n "__fish_revlist_using_subcommand table" -l store -d 'Which lists the matrix method keeps in memory. Both stores give the same values' -r -f -a "auto\t'For each class, the faster one that fits in --memory'
full\t'One bit for every list and its reverse'
stepping\t'Bits for the lists of up to n-3 elements. The longer ones are crossed in scratch'"
complete -c revlist -n "__fish_revlist_using_subcommand table" -l shard -d 'Do only the I-th of COUNT shares of the classes' -r
complete -c revlist -n "__fish_revlist_using_subcommand table" -l variant -d 'For a double-check: any number but 0 picks other pivots, another sign order and another class order' -r
complete -c revlist -n "__fish_revlist_using_subcommand table" -l dir -d 'Save each finished class here, and resume from what is here' -r -F
complete -c revlist -n "__fish_revlist_using_subcommand table" -l checkpoint-every -d 'Inside a long class, write a checkpoint to --dir this often [default: 600]' -r
complete -c revlist -n "__fish_revlist_using_subcommand table" -l format -d 'The form of the output' -r -f -a "text\t''
csv\t''
json\t''"
complete -c revlist -n "__fish_revlist_using_subcommand table" -l threads -d 'Threads to use, memory allowing [default: all cores]' -r
complete -c revlist -n "__fish_revlist_using_subcommand table" -l memory -d 'The most memory for the whole process, such as 512M or 16G [default: a safe share of what is available]' -r
complete -c revlist -n "__fish_revlist_using_subcommand table" -s q -l quiet -d 'Print no progress'
complete -c revlist -n "__fish_revlist_using_subcommand table" -l log-levels -d 'Report the step, the gain and the time of each level of each sweep'
complete -c revlist -n "__fish_revlist_using_subcommand table" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c revlist -n "__fish_revlist_using_subcommand plan" -s n -d 'The rows, such as 12, 6..12 or 6,8,10..12' -r
complete -c revlist -n "__fish_revlist_using_subcommand plan" -s k -d 'The lengths [default: all]' -r
complete -c revlist -n "__fish_revlist_using_subcommand plan" -l by -d 'Columns by length of the start, or by its sum [default: length, or sum with --sum]' -r -f -a "length\t''
sum\t''"
complete -c revlist -n "__fish_revlist_using_subcommand plan" -l sum -d 'Only these sums. With --by length, work on only these classes' -r
complete -c revlist -n "__fish_revlist_using_subcommand plan" -l only -d 'The tables, among C, M, L and L_any [default: C,M,L]' -r
complete -c revlist -n "__fish_revlist_using_subcommand plan" -l method -d 'How to search. All methods give the same values' -r -f -a "auto\t'The cheapest method for each class'
matrix\t'A sweep of whole classes on bit matrices'
scalar\t'A sweep of whole classes with a queue of ranked lists'
single\t'A search from each start'"
complete -c revlist -n "__fish_revlist_using_subcommand plan" -l store -d 'Which lists the matrix method keeps in memory. Both stores give the same values' -r -f -a "auto\t'For each class, the faster one that fits in --memory'
full\t'One bit for every list and its reverse'
stepping\t'Bits for the lists of up to n-3 elements. The longer ones are crossed in scratch'"
complete -c revlist -n "__fish_revlist_using_subcommand plan" -l shard -d 'Do only the I-th of COUNT shares of the classes' -r
complete -c revlist -n "__fish_revlist_using_subcommand plan" -l variant -d 'For a double-check: any number but 0 picks other pivots, another sign order and another class order' -r
complete -c revlist -n "__fish_revlist_using_subcommand plan" -l dir -d 'Count only the work that this directory has not done' -r -F
complete -c revlist -n "__fish_revlist_using_subcommand plan" -l format -d 'The form of the output' -r -f -a "text\t''
csv\t''
json\t''"
complete -c revlist -n "__fish_revlist_using_subcommand plan" -l threads -d 'Threads to use, memory allowing [default: all cores]' -r
complete -c revlist -n "__fish_revlist_using_subcommand plan" -l memory -d 'The most memory for the whole process, such as 512M or 16G [default: a safe share of what is available]' -r
complete -c revlist -n "__fish_revlist_using_subcommand plan" -s q -l quiet -d 'Print no progress'
complete -c revlist -n "__fish_revlist_using_subcommand plan" -l log-levels -d 'Report the step, the gain and the time of each level of each sweep'
complete -c revlist -n "__fish_revlist_using_subcommand plan" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c revlist -n "__fish_revlist_using_subcommand status" -l dir -d 'The results directory. A run may be going in it' -r -F
complete -c revlist -n "__fish_revlist_using_subcommand status" -l format -d 'The form of the output' -r -f -a "text\t''
csv\t''
json\t''"
complete -c revlist -n "__fish_revlist_using_subcommand status" -l threads -d 'Threads to use, memory allowing [default: all cores]' -r
complete -c revlist -n "__fish_revlist_using_subcommand status" -l memory -d 'The most memory for the whole process, such as 512M or 16G [default: a safe share of what is available]' -r
complete -c revlist -n "__fish_revlist_using_subcommand status" -s q -l quiet -d 'Print no progress'
complete -c revlist -n "__fish_revlist_using_subcommand status" -l log-levels -d 'Report the step, the gain and the time of each level of each sweep'
complete -c revlist -n "__fish_revlist_using_subcommand status" -s h -l help -d 'Print help'
complete -c revlist -n "__fish_revlist_using_subcommand merge" -l dir -d 'The directory to gather into. It is made if need be' -r -F
complete -c revlist -n "__fish_revlist_using_subcommand merge" -l threads -d 'Threads to use, memory allowing [default: all cores]' -r
complete -c revlist -n "__fish_revlist_using_subcommand merge" -l memory -d 'The most memory for the whole process, such as 512M or 16G [default: a safe share of what is available]' -r
complete -c revlist -n "__fish_revlist_using_subcommand merge" -s q -l quiet -d 'Print no progress'
complete -c revlist -n "__fish_revlist_using_subcommand merge" -l log-levels -d 'Report the step, the gain and the time of each level of each sweep'
complete -c revlist -n "__fish_revlist_using_subcommand merge" -s h -l help -d 'Print help'
complete -c revlist -n "__fish_revlist_using_subcommand verify" -l dir -d 'Check the results stored here. Given twice, also check that the two runs agree' -r -F
complete -c revlist -n "__fish_revlist_using_subcommand verify" -l against -d 'Compare with this triangle, b-file, OEIS data line, CSV or JSON' -r -F
complete -c revlist -n "__fish_revlist_using_subcommand verify" -l table -d 'Which table FILE holds, where it does not say: C, M, L, L_any or a' -r
complete -c revlist -n "__fish_revlist_using_subcommand verify" -l format -d 'The form of the output' -r -f -a "text\t''
csv\t''
json\t''"
complete -c revlist -n "__fish_revlist_using_subcommand verify" -l threads -d 'Threads to use, memory allowing [default: all cores]' -r
complete -c revlist -n "__fish_revlist_using_subcommand verify" -l memory -d 'The most memory for the whole process, such as 512M or 16G [default: a safe share of what is available]' -r
complete -c revlist -n "__fish_revlist_using_subcommand verify" -s q -l quiet -d 'Print no progress'
complete -c revlist -n "__fish_revlist_using_subcommand verify" -l log-levels -d 'Report the step, the gain and the time of each level of each sweep'
complete -c revlist -n "__fish_revlist_using_subcommand verify" -s h -l help -d 'Print help'
complete -c revlist -n "__fish_revlist_using_subcommand audit" -l dir -d 'The results directory' -r -F
complete -c revlist -n "__fish_revlist_using_subcommand audit" -s n -d 'The rows, such as 12, 6..12 or 6,8,10..12' -r
complete -c revlist -n "__fish_revlist_using_subcommand audit" -s k -d 'The lengths [default: all]' -r
complete -c revlist -n "__fish_revlist_using_subcommand audit" -l samples -d 'Uniform starts to solve in each cell. A quarter as many are taken near its hardest list' -r
complete -c revlist -n "__fish_revlist_using_subcommand audit" -l seed -d 'The seed of the samples' -r
complete -c revlist -n "__fish_revlist_using_subcommand audit" -l format -d 'The form of the output' -r -f -a "text\t''
csv\t''
json\t''"
complete -c revlist -n "__fish_revlist_using_subcommand audit" -l threads -d 'Threads to use, memory allowing [default: all cores]' -r
complete -c revlist -n "__fish_revlist_using_subcommand audit" -l memory -d 'The most memory for the whole process, such as 512M or 16G [default: a safe share of what is available]' -r
complete -c revlist -n "__fish_revlist_using_subcommand audit" -s q -l quiet -d 'Print no progress'
complete -c revlist -n "__fish_revlist_using_subcommand audit" -l log-levels -d 'Report the step, the gain and the time of each level of each sweep'
complete -c revlist -n "__fish_revlist_using_subcommand audit" -s h -l help -d 'Print help'
complete -c revlist -n "__fish_revlist_using_subcommand export" -l dir -d 'The results directory' -r -F
complete -c revlist -n "__fish_revlist_using_subcommand export" -l by -d 'Columns by length of the start, or by its sum' -r -f -a "length\t''
sum\t''"
complete -c revlist -n "__fish_revlist_using_subcommand export" -l format -d 'The form of the output. `text` is another name for `triangle`' -r -f -a "triangle\t''
csv\t''
json\t''
bfile\t''
oeis\t''
markdown\t''
latex\t''
svg\t''"
complete -c revlist -n "__fish_revlist_using_subcommand export" -l threads -d 'Threads to use, memory allowing [default: all cores]' -r
complete -c revlist -n "__fish_revlist_using_subcommand export" -l memory -d 'The most memory for the whole process, such as 512M or 16G [default: a safe share of what is available]' -r
complete -c revlist -n "__fish_revlist_using_subcommand export" -s q -l quiet -d 'Print no progress'
complete -c revlist -n "__fish_revlist_using_subcommand export" -l log-levels -d 'Report the step, the gain and the time of each level of each sweep'
complete -c revlist -n "__fish_revlist_using_subcommand export" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c revlist -n "__fish_revlist_using_subcommand conjectures" -l dir -d 'The results directory' -r -F
complete -c revlist -n "__fish_revlist_using_subcommand conjectures" -l format -d 'The form of the output' -r -f -a "text\t''
csv\t''
json\t''"
complete -c revlist -n "__fish_revlist_using_subcommand conjectures" -l threads -d 'Threads to use, memory allowing [default: all cores]' -r
complete -c revlist -n "__fish_revlist_using_subcommand conjectures" -l memory -d 'The most memory for the whole process, such as 512M or 16G [default: a safe share of what is available]' -r
complete -c revlist -n "__fish_revlist_using_subcommand conjectures" -s q -l quiet -d 'Print no progress'
complete -c revlist -n "__fish_revlist_using_subcommand conjectures" -l log-levels -d 'Report the step, the gain and the time of each level of each sweep'
complete -c revlist -n "__fish_revlist_using_subcommand conjectures" -s h -l help -d 'Print help'
complete -c revlist -n "__fish_revlist_using_subcommand solve" -l file -d 'Solve each line of this file, in parallel. - is standard input' -r -F
complete -c revlist -n "__fish_revlist_using_subcommand solve" -l max-length -d 'Allow no list of more than L elements on the way' -r
complete -c revlist -n "__fish_revlist_using_subcommand solve" -l timeout -d 'Give up on a list after this many seconds' -r
complete -c revlist -n "__fish_revlist_using_subcommand solve" -l format -d 'The form of the output. svg draws the solution as coloured rods' -r -f -a "text\t''
csv\t''
json\t''
svg\t''"
complete -c revlist -n "__fish_revlist_using_subcommand solve" -l threads -d 'Threads to use, memory allowing [default: all cores]' -r
complete -c revlist -n "__fish_revlist_using_subcommand solve" -l memory -d 'The most memory for the whole process, such as 512M or 16G [default: a safe share of what is available]' -r
complete -c revlist -n "__fish_revlist_using_subcommand solve" -s q -l quiet -d 'Print no progress'
complete -c revlist -n "__fish_revlist_using_subcommand solve" -l log-levels -d 'Report the step, the gain and the time of each level of each sweep'
complete -c revlist -n "__fish_revlist_using_subcommand solve" -s h -l help -d 'Print help'
complete -c revlist -n "__fish_revlist_using_subcommand check" -l timeout -d 'Stop looking for a shorter solution after this many seconds' -r
complete -c revlist -n "__fish_revlist_using_subcommand check" -l format -d 'The form of the output' -r -f -a "text\t''
csv\t''
json\t''"
complete -c revlist -n "__fish_revlist_using_subcommand check" -l threads -d 'Threads to use, memory allowing [default: all cores]' -r
complete -c revlist -n "__fish_revlist_using_subcommand check" -l memory -d 'The most memory for the whole process, such as 512M or 16G [default: a safe share of what is available]' -r
complete -c revlist -n "__fish_revlist_using_subcommand check" -s q -l quiet -d 'Print no progress'
complete -c revlist -n "__fish_revlist_using_subcommand check" -l log-levels -d 'Report the step, the gain and the time of each level of each sweep'
complete -c revlist -n "__fish_revlist_using_subcommand check" -s h -l help -d 'Print help'
complete -c revlist -n "__fish_revlist_using_subcommand hardest" -s n -d 'The rows, such as 12, 6..12 or 6,8,10..12' -r
complete -c revlist -n "__fish_revlist_using_subcommand hardest" -s k -d 'The lengths [default: all]' -r
complete -c revlist -n "__fish_revlist_using_subcommand hardest" -l store -d 'Which lists the matrix method keeps in memory. Both stores give the same values' -r -f -a "auto\t'For each class, the faster one that fits in --memory'
full\t'One bit for every list and its reverse'
stepping\t'Bits for the lists of up to n-3 elements. The longer ones are crossed in scratch'"
complete -c revlist -n "__fish_revlist_using_subcommand hardest" -l dir -d 'Take M from this results directory, and save it there if it is missing' -r -F
complete -c revlist -n "__fish_revlist_using_subcommand hardest" -l format -d 'The form of the output' -r -f -a "text\t''
csv\t''
json\t''"
complete -c revlist -n "__fish_revlist_using_subcommand hardest" -l threads -d 'Threads to use, memory allowing [default: all cores]' -r
complete -c revlist -n "__fish_revlist_using_subcommand hardest" -l memory -d 'The most memory for the whole process, such as 512M or 16G [default: a safe share of what is available]' -r
complete -c revlist -n "__fish_revlist_using_subcommand hardest" -s q -l quiet -d 'Print no progress'
complete -c revlist -n "__fish_revlist_using_subcommand hardest" -l log-levels -d 'Report the step, the gain and the time of each level of each sweep'
complete -c revlist -n "__fish_revlist_using_subcommand hardest" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c revlist -n "__fish_revlist_using_subcommand substring" -l table -d 'Print n, wins and move for a range of positions' -r
complete -c revlist -n "__fish_revlist_using_subcommand substring" -l losing -d 'Print the losing positions up to LIMIT' -r
complete -c revlist -n "__fish_revlist_using_subcommand substring" -l counts -d 'Count the losing positions from 0 to each power of ten up to LIMIT' -r
complete -c revlist -n "__fish_revlist_using_subcommand substring" -l verify -d 'Check the table up to LIMIT against the rules and the published examples' -r
complete -c revlist -n "__fish_revlist_using_subcommand substring" -l against -d 'With --verify, also check this table of n and answer' -r -F
complete -c revlist -n "__fish_revlist_using_subcommand substring" -l format -d 'The form of the output [default: text, but csv for --table]' -r -f -a "text\t''
csv\t''
json\t''"
complete -c revlist -n "__fish_revlist_using_subcommand substring" -l threads -d 'Threads to use, memory allowing [default: all cores]' -r
complete -c revlist -n "__fish_revlist_using_subcommand substring" -l memory -d 'The most memory for the whole process, such as 512M or 16G [default: a safe share of what is available]' -r
complete -c revlist -n "__fish_revlist_using_subcommand substring" -l moves -d 'In text, also show all legal and all winning moves'
complete -c revlist -n "__fish_revlist_using_subcommand substring" -s q -l quiet -d 'Print no progress'
complete -c revlist -n "__fish_revlist_using_subcommand substring" -l log-levels -d 'Report the step, the gain and the time of each level of each sweep'
complete -c revlist -n "__fish_revlist_using_subcommand substring" -s h -l help -d 'Print help'
complete -c revlist -n "__fish_revlist_using_subcommand pebbles" -l take -d 'The allowed moves, such as 1,2 or 1..3,7' -r
complete -c revlist -n "__fish_revlist_using_subcommand pebbles" -l table -d 'Print position, type and winning moves for a range of heaps' -r
complete -c revlist -n "__fish_revlist_using_subcommand pebbles" -l format -d 'The form of the output' -r -f -a "text\t''
csv\t''
json\t''"
complete -c revlist -n "__fish_revlist_using_subcommand pebbles" -l threads -d 'Threads to use, memory allowing [default: all cores]' -r
complete -c revlist -n "__fish_revlist_using_subcommand pebbles" -l memory -d 'The most memory for the whole process, such as 512M or 16G [default: a safe share of what is available]' -r
complete -c revlist -n "__fish_revlist_using_subcommand pebbles" -l misere -d 'Whoever makes the last move loses'
complete -c revlist -n "__fish_revlist_using_subcommand pebbles" -l period -d 'Print the least pre-period and period, of win/lose and of the Grundy values'
complete -c revlist -n "__fish_revlist_using_subcommand pebbles" -s q -l quiet -d 'Print no progress'
complete -c revlist -n "__fish_revlist_using_subcommand pebbles" -l log-levels -d 'Report the step, the gain and the time of each level of each sweep'
complete -c revlist -n "__fish_revlist_using_subcommand pebbles" -s h -l help -d 'Print help'
complete -c revlist -n "__fish_revlist_using_subcommand completions" -l threads -d 'Threads to use, memory allowing [default: all cores]' -r
complete -c revlist -n "__fish_revlist_using_subcommand completions" -l memory -d 'The most memory for the whole process, such as 512M or 16G [default: a safe share of what is available]' -r
complete -c revlist -n "__fish_revlist_using_subcommand completions" -s q -l quiet -d 'Print no progress'
complete -c revlist -n "__fish_revlist_using_subcommand completions" -l log-levels -d 'Report the step, the gain and the time of each level of each sweep'
complete -c revlist -n "__fish_revlist_using_subcommand completions" -s h -l help -d 'Print help'
complete -c revlist -n "__fish_revlist_using_subcommand help; and not __fish_seen_subcommand_from table plan status merge verify audit export conjectures solve check hardest substring pebbles completions help" -f -a "table" -d 'Compute the tables C, M and L'
complete -c revlist -n "__fish_revlist_using_subcommand help; and not __fish_seen_subcommand_from table plan status merge verify audit export conjectures solve check hardest substring pebbles completions help" -f -a "plan" -d 'Estimate the size, memory and time of a table, without searching'
complete -c revlist -n "__fish_revlist_using_subcommand help; and not __fish_seen_subcommand_from table plan status merge verify audit export conjectures solve check hardest substring pebbles completions help" -f -a "status" -d 'Show what a results directory has done, and what is left'
complete -c revlist -n "__fish_revlist_using_subcommand help; and not __fish_seen_subcommand_from table plan status merge verify audit export conjectures solve check hardest substring pebbles completions help" -f -a "merge" -d 'Gather work done elsewhere into a results directory'
complete -c revlist -n "__fish_revlist_using_subcommand help; and not __fish_seen_subcommand_from table plan status merge verify audit export conjectures solve check hardest substring pebbles completions help" -f -a "verify" -d 'Compare with the published values, stored results, or someone else\'s table'
complete -c revlist -n "__fish_revlist_using_subcommand help; and not __fish_seen_subcommand_from table plan status merge verify audit export conjectures solve check hardest substring pebbles completions help" -f -a "audit" -d 'Spot-check stored cells by searches that use no pivot and no floor'
complete -c revlist -n "__fish_revlist_using_subcommand help; and not __fish_seen_subcommand_from table plan status merge verify audit export conjectures solve check hardest substring pebbles completions help" -f -a "export" -d 'Write a stored table in a form to submit, print or plot'
complete -c revlist -n "__fish_revlist_using_subcommand help; and not __fish_seen_subcommand_from table plan status merge verify audit export conjectures solve check hardest substring pebbles completions help" -f -a "conjectures" -d 'Test the known facts and open questions against stored results'
complete -c revlist -n "__fish_revlist_using_subcommand help; and not __fish_seen_subcommand_from table plan status merge verify audit export conjectures solve check hardest substring pebbles completions help" -f -a "solve" -d 'Find a shortest solution of a list'
complete -c revlist -n "__fish_revlist_using_subcommand help; and not __fish_seen_subcommand_from table plan status merge verify audit export conjectures solve check hardest substring pebbles completions help" -f -a "check" -d 'Check that a solution is legal, and whether it is a shortest one'
complete -c revlist -n "__fish_revlist_using_subcommand help; and not __fish_seen_subcommand_from table plan status merge verify audit export conjectures solve check hardest substring pebbles completions help" -f -a "hardest" -d 'List every start that needs M moves, one of each mirror pair'
complete -c revlist -n "__fish_revlist_using_subcommand help; and not __fish_seen_subcommand_from table plan status merge verify audit export conjectures solve check hardest substring pebbles completions help" -f -a "substring" -d 'Solve or verify the substring game'
complete -c revlist -n "__fish_revlist_using_subcommand help; and not __fish_seen_subcommand_from table plan status merge verify audit export conjectures solve check hardest substring pebbles completions help" -f -a "pebbles" -d 'Solve the pebble game'
complete -c revlist -n "__fish_revlist_using_subcommand help; and not __fish_seen_subcommand_from table plan status merge verify audit export conjectures solve check hardest substring pebbles completions help" -f -a "completions" -d 'Print a completion script for a shell'
complete -c revlist -n "__fish_revlist_using_subcommand help; and not __fish_seen_subcommand_from table plan status merge verify audit export conjectures solve check hardest substring pebbles completions help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
