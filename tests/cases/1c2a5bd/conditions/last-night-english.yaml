language: en
no victim: <<no victim>>
if the guard worked: <<if the guard worked>>
