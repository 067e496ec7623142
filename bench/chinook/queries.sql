-- Each runs unchanged on SQLite and on Quern. With ORDER BY on its last line, the order counts too.
SELECT count(*) FROM InvoiceLine l JOIN Track t ON t.TrackId = l.TrackId;

SELECT g.Name, sum(l.UnitPrice * l.Quantity) FROM InvoiceLine l JOIN Track t USING (TrackId) JOIN Genre g USING (GenreId)
GROUP BY g.Name;

SELECT a.Name, count(*) AS sold
FROM InvoiceLine JOIN Track USING (TrackId) JOIN Album USING (AlbumId) JOIN Artist a USING (ArtistId)
GROUP BY a.Name ORDER BY sold DESC, a.Name LIMIT 5;

SELECT a.Name FROM Artist a LEFT JOIN Album b ON b.ArtistId = a.ArtistId WHERE b.AlbumId IS NULL;

SELECT e.LastName, count(c.CustomerId) FROM Customer c RIGHT JOIN Employee e ON c.SupportRepId = e.EmployeeId
GROUP BY e.LastName;

SELECT count(*), count(b.AlbumId), count(a.Name) FROM Album b FULL JOIN Artist a ON a.ArtistId = b.ArtistId;

SELECT ArtistId, count(AlbumId) FROM Album FULL JOIN Artist USING (ArtistId) GROUP BY ArtistId;

SELECT * FROM (SELECT Title, ArtistId FROM Album) AS b JOIN Artist USING (ArtistId) WHERE Name = 'Queen';

SELECT Title, Name FROM Album NATURAL JOIN Artist WHERE AlbumId < 20;

SELECT count(*) FROM Track WHERE TrackId NOT IN (SELECT TrackId FROM InvoiceLine);

SELECT FirstName FROM Employee WHERE EmployeeId NOT IN (SELECT SupportRepId FROM Customer WHERE Country = 'Brazil');

SELECT Name FROM Genre WHERE GenreId IN (SELECT GenreId FROM Track WHERE Milliseconds > 2000000);

SELECT g.Name FROM Genre g
WHERE NOT EXISTS (SELECT 1 FROM Track t JOIN InvoiceLine l ON l.TrackId = t.TrackId WHERE t.GenreId = g.GenreId);

SELECT c.LastName, (SELECT max(Total) FROM Invoice i WHERE i.CustomerId = c.CustomerId) FROM Customer c
WHERE c.Country = 'Canada';

WITH spent AS (SELECT CustomerId AS who, sum(Total) AS amount FROM Invoice GROUP BY 1)
SELECT c.Email, s.amount FROM spent s JOIN Customer c ON c.CustomerId = s.who WHERE s.amount > 45;

WITH a(song, n) AS (SELECT TrackId, count(*) FROM PlaylistTrack GROUP BY 1),
     b AS (SELECT song AS tune, n FROM a WHERE n > 4),
     c AS (SELECT TrackId AS tune, Name AS title FROM Track)
SELECT title, n FROM b JOIN c USING (tune);

SELECT count(*) FROM (SELECT TrackId FROM Track EXCEPT SELECT TrackId FROM InvoiceLine) AS unsold;

SELECT TrackId FROM InvoiceLine INTERSECT SELECT TrackId FROM PlaylistTrack WHERE PlaylistId = 17;

SELECT count(*) FROM (SELECT ArtistId FROM Album UNION SELECT ArtistId FROM Artist) AS known;

SELECT p.Name, count(*) FROM Playlist p JOIN PlaylistTrack pt USING (PlaylistId) JOIN InvoiceLine l ON l.TrackId = pt.TrackId
GROUP BY p.Name;

SELECT Country, LastName, amount FROM (
    SELECT c.Country, c.LastName, sum(i.Total) AS amount,
           rank() OVER (PARTITION BY c.Country ORDER BY round(sum(i.Total), 2) DESC) AS place
    FROM Customer c JOIN Invoice i ON i.CustomerId = c.CustomerId GROUP BY c.Country, c.LastName
) AS ranked WHERE place = 1;

SELECT i.InvoiceId, sum(i.Total) OVER (ORDER BY i.InvoiceId) FROM Invoice i, Customer c
WHERE c.CustomerId = i.CustomerId AND c.City = 'Prague';

SELECT m.Name, avg(t.Milliseconds), min(t.Name), max(t.Bytes) FROM Track t JOIN MediaType m USING (MediaTypeId)
GROUP BY m.Name HAVING count(*) > 10;

SELECT e.FirstName, boss.FirstName, sum(i.Total)
FROM Invoice i JOIN Customer c USING (CustomerId) JOIN Employee e ON e.EmployeeId = c.SupportRepId
LEFT JOIN Employee boss ON boss.EmployeeId = e.ReportsTo
WHERE i.InvoiceDate >= '2023-01-01' AND i.InvoiceDate < '2024-01-01' GROUP BY 1, 2;

WITH RECURSIVE below(id) AS (
    SELECT EmployeeId FROM Employee WHERE Title = 'Sales Manager'
    UNION ALL SELECT e.EmployeeId FROM Employee e JOIN below ON e.ReportsTo = below.id
)
SELECT count(*) FROM Customer WHERE SupportRepId IN (SELECT id FROM below);

SELECT g.Name, count(t.TrackId) FROM Genre g LEFT JOIN Track t ON t.GenreId = g.GenreId AND t.Composer IS NULL
GROUP BY g.Name;

SELECT c.Country, count(DISTINCT t.GenreId), sum(CASE WHEN m.Name = 'MPEG audio file' THEN l.Quantity ELSE 0 END)
FROM Customer c JOIN Invoice i USING (CustomerId) JOIN InvoiceLine l USING (InvoiceId)
JOIN Track t USING (TrackId) JOIN MediaType m USING (MediaTypeId)
GROUP BY c.Country;

SELECT i.BillingCountry, sum(l.UnitPrice * l.Quantity), count(*) FROM Invoice i JOIN InvoiceLine l ON l.InvoiceId = i.InvoiceId
WHERE i.Total BETWEEN 5 AND 15 GROUP BY i.BillingCountry;

SELECT t.Name, t.Milliseconds FROM Track t JOIN Genre g USING (GenreId)
WHERE g.Name IN ('Jazz', 'Blues') AND t.Milliseconds > (SELECT avg(Milliseconds) FROM Track)
ORDER BY t.Milliseconds DESC LIMIT 7 OFFSET 2;

SELECT DISTINCT a.Name FROM Artist a JOIN Album b USING (ArtistId) JOIN Track t USING (AlbumId)
WHERE t.Name LIKE '%ção%';

SELECT count(*) FROM Customer c JOIN Employee e ON e.EmployeeId <> c.SupportRepId;

SELECT a.LastName, b.LastName FROM Customer a JOIN Customer b ON a.SupportRepId = b.SupportRepId AND a.City = b.City
WHERE a.LastName < b.LastName;

SELECT count(*) FROM Invoice WHERE (CustomerId, BillingCity) IN (SELECT CustomerId, City FROM Customer WHERE Company IS NULL);

SELECT 100.0 * sum(l.Quantity) / (SELECT sum(Quantity) FROM InvoiceLine)
FROM InvoiceLine l JOIN (SELECT TrackId AS id FROM Track JOIN Genre USING (GenreId) WHERE Genre.Name = 'Rock') AS rock
ON rock.id = l.TrackId;
