VP=v < VBD=d < (NP=n < __=e) !< X

[if exists d relabel d /^(V)(.*)$/$2={n}$1/] [insert (X=x (Y y)) >-1 v] [move n $+ d] [coindex x d]
adjoinF (A (B b) C@) n

S=s < (/^NP-(.*)$/#1%f=n < DT=d < NNS=w)

createSubtree (Q R@) d w
relabel n /^.*$/%{f}/
replace w (Z z) d
excise s s

/^\.$/=p $- __=l

moveprune p >1 l
adjoinH (H H@) l
prune p
