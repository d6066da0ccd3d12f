"""A maze is a `Grid` or a `Network`. Most algorithms work on its `Graph`, whose states are places,
or (place, colour, checkpoints passed) where there are rules. `reference` has the plain algorithms:
they answer small questions inside a request, and the kernels are tested against them.

tilings            hexagonal, round and silhouette grids, as tables of each cell's sides
grid_search        breadth-first on the plan itself, a byte a square, with distances modulo 3;
                   counts go downhill in 48-bit limbs, and are factored out where all routes meet
grid_survey        counts a grid's nodes by degree and its pieces by runs; both hands walk at once
branch_once        iterative deepening, pruned by the distance without that rule
powers.stepping    vector times matrix in limbs; an entry from both ends, meeting in the middle
powers.whole       a few rows are counted, and since M^n commutes with M the rest follow by
                   additions; a dense matrix is squared by FLINT
powers.recurrence  huge n, small maze: x^n modulo the characteristic polynomial
powers.modular     huge n, large maze: Berlekamp-Massey for each prime power of the modulus
powers.question    estimates size, time and memory, and takes the quickest method that fits
chance             eliminates states from the walker's equations, fewest moves first
euler              points two-way branches so as to balance the nodes; then Hierholzer's circuits
postman            a cheapest pairing of odd nodes; with arrows, branch and bound over flows
formats.lattice    a Fourier transform of the walls' edges proposes a picture's pitch
formats.photos     evens the light, pulls the corners square, and seeks each wall near its line

DOT has a reader of its own: a network may have a million branches, and nesting must be limited.
"""
