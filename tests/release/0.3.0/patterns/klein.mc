[M2] (Lifesaver)
#R 345/2/4:K30*,20
#G 30
#C Name: Acorn
#C Author: Charles Corderman
#C Seven cells.
1 1 0 0 0
1 3 0 0 0
1 0 1 0 0
1 0 3 0 0
1 0 0 2 0
1 0 0 0 2
2 4 2 0 0
2 6 5 3 1
3 7 0 0 0
3 0 0 0 8
4 0 0 9 0
4 0 10 0 0
5 12 0 0 11
