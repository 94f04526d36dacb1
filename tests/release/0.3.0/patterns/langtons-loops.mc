[M2] (Lifesaver)
#R Langtons-Loops
#G 1
#C Name: Acorn
#C Author: Charles Corderman
#C Seven cells.
1 2 0 0 0
1 2 2 0 0
1 2 0 1 1
1 2 2 1 1
1 0 2 2 1
1 0 0 0 2
1 2 0 1 2
1 0 0 2 2
1 2 1 2 2
2 0 6 0 0
2 3 9 2 0
2 4 7 2 1
2 0 0 5 8
3 0 10 0 0
3 11 12 0 0
3 0 0 13 0
4 0 0 16 0
4 0 14 0 0
4 15 0 0 0
5 0 17 18 19
